"""The NumPy peer: float32, cache-sized batches, counts where they suffice.

Usage: numpy_peer.py DIST STAT N SECONDS. Prints replications a second, and f's mean, sd and tails, as JSON.
"""
import json
import sys
import time

import numpy as np

rng = np.random.Generator(np.random.SFC64(1))
F = np.float32


def parse(text):
    name, _, args = text.rstrip(")").partition("(")
    return name, [float(a) for a in args.split(",") if a]


def draw(dist, p, shape):
    if dist == "uniform":
        return rng.random(shape, F)
    if dist == "normal":
        return rng.standard_normal(shape, F)
    if dist == "lognormal":
        return np.exp(rng.standard_normal(shape, F))
    if dist == "exponential":
        return rng.standard_exponential(shape, F)
    if dist == "beta":
        g = rng.standard_gamma(p[0], shape, F)
        return g / (g + rng.standard_gamma(p[1], shape, F))
    if dist == "student-t":
        return rng.standard_normal(shape, F) * np.sqrt(F(p[0] / 2) / rng.standard_gamma(p[0] / 2, shape, F))
    raise ValueError(dist)


def order_weights(stat, a, n):
    i = np.arange(1, n + 1)
    if stat == "u-gini":
        return 2 * (2 * i - n - 1) / (n * (n - 1))
    if stat == "u-max":
        w = np.prod([np.maximum(i - k, 0.0) for k in range(1, int(a[0]))], axis=0)
    elif stat == "smooth-trimmed-mean":
        u = (np.arange(64 * n) + 0.5) / (64 * n)
        w = np.clip((np.minimum(u, 1 - u) - a[0]) / a[1], 0, 1).reshape(n, 64).sum(1)
    else:
        g = (n - 1) // 2 if stat == "median" else int(a[0] * n)
        w = (i > g) & (i <= n - g)
    return w / w.sum()


def gibbs(stat, beta, x, models=32):
    reps, n = x.shape
    omega = ((np.arange(models) + 0.5) / models).astype(F)
    cell = ((x * models + 0.5).astype(np.intp) + (models + 1) * np.arange(reps)[:, None]).ravel()
    below = [np.bincount(cell, w, reps * (models + 1)).reshape(reps, -1).cumsum(1, F) for w in (None, x.ravel())]
    count, total = below
    energy = (omega * (2 * count[:, :-1] - n) + total[:, -1:] - 2 * total[:, :-1]) / n
    weight = np.exp(F(-beta) * energy)
    z = weight.sum(1)
    if stat == "gibbs-free-energy":
        return np.log(z / models)
    if stat == "gibbs-mean":
        return weight @ omega / z
    risk = np.einsum("ij,ij->i", weight, energy) / z
    return risk if stat == "gibbs-risk" else -beta * risk - np.log(z / models)


def kendall(rho, reps, n):
    x = np.sort(rng.standard_normal((reps, n), F), axis=1)
    y = np.ascontiguousarray((F(rho) * x + F(np.sqrt(1 - rho * rho)) * rng.standard_normal((reps, n), F)).T)
    inversions = np.zeros((n, reps), np.uint8 if n < 256 else np.uint16)
    for i in range(1, n):
        inversions[:i] += y[:i] > y[i]
    return 1 - 4 * inversions.sum(0) / (n * (n - 1))


def wilcoxon(x, centre):
    n = x.shape[1]
    d = (x - F(centre)).view(np.uint32)
    by_size = np.sort((d << 1) | (d >> 31), axis=1)
    return 1 - (by_size & 1).astype(F) @ np.arange(n, dtype=F) / (n * (n - 1) / 2)


NODES, NODE_WEIGHTS = (v.astype(F) for v in np.polynomial.legendre.leggauss(4))


def ridge_gap(lam, u, noise=0.1):
    reps, n = u.shape
    b = (2 * ((u > 0.5) ^ (rng.random(u.shape, F) < noise)).astype(F) - 1) * F(0.5**0.5)
    a = b * (2 * u - 1)
    aa, ab = a * a, a * b
    w0, w1 = np.zeros((2, reps, 1), F)
    dot = lambda p, q: np.einsum("ij,ij->i", p, q)[:, None] / n
    for _ in range(2):
        s = 1 / (1 + np.exp(a * w0 + b * w1))
        c = s * (1 - s)
        g0, g1 = 2 * lam * w0 - dot(s, a), 2 * lam * w1 - dot(s, b)
        h00, h01, h11 = dot(c, aa) + 2 * lam, dot(c, ab), c.mean(1, keepdims=True) / 2 + 2 * lam
        det = h00 * h11 - h01 * h01
        w0, w1 = w0 - (h11 * g0 - h01 * g1) / det, w1 - (h00 * g1 - h01 * g0) / det
    loss = lambda margin: np.log(1 + np.exp(-margin))
    margins = [(w0 * (NODES + 1) / 2 + side * w1) * F(0.5**0.5) for side in (1, -1)]
    true = sum((loss(m) + noise * m) @ NODE_WEIGHTS for m in margins) / 4
    return true - loss(a * w0 + b * w1).mean(1)


def median_of_means(x, blocks):
    size = x.shape[1] // blocks
    means = x[:, : blocks * size].reshape(len(x), blocks, size) @ np.full(size, 1 / size, F)
    return np.sort(means, axis=1)[:, blocks // 2]


squares = lambda x: np.einsum("ij,ij->i", x, x)
TYPED = {
    "custom(max(x))": lambda x: x.max(1),
    "custom(max(abs(x)))": lambda x: np.abs(x, out=x).max(1),
    "custom(sqrt(sum(x^2)))": lambda x: np.sqrt(squares(x)),
    "custom(sum(x^2)/sum(x))": lambda x: squares(x) / (x @ np.ones(x.shape[1], F)),
}


def replicator(dist_text, stat_text, n):
    dist, p = parse(dist_text)
    reps = max(4, 2**16 // n)
    sample = lambda: draw(dist, p, (reps, n))
    if stat_text in TYPED:
        return lambda: TYPED[stat_text](sample())
    stat, a = parse(stat_text)
    if stat == "median-of-means":
        return lambda: median_of_means(sample(), int(a[0]))
    if (dist, stat) == ("bernoulli", "mean"):
        return lambda: rng.binomial(n, p[0], 2**15) / n
    if (dist, stat) == ("die", "mean"):
        faces = int(p[0])
        return lambda: rng.multinomial(n, [1 / faces] * faces, 2**13) @ (np.arange(1, faces + 1) / n)
    if stat == "mean":
        flat = np.full(n, 1 / n, F)
        return lambda: sample() @ flat
    if stat == "u-variance":
        ones = np.ones(n, F)
        variance = lambda x: (np.einsum("ij,ij->i", x, x) - (x @ ones) ** 2 / n) / (n - 1)
        return lambda: variance(sample())
    if stat == "u-kendall":
        return lambda: kendall(a[0], 4 * reps, n)
    if stat == "u-wilcoxon":
        return lambda: wilcoxon(sample(), a[0])
    if stat == "ridge-gap":
        return lambda: ridge_gap(a[0], sample())
    if stat.startswith("gibbs"):
        return lambda: gibbs(stat, a[0], sample())
    weights = order_weights(stat, a, n).astype(F)
    return lambda: np.sort(sample(), axis=1) @ weights


batch = replicator(sys.argv[1], sys.argv[2], int(sys.argv[3]))
values, best = [batch()], 0.0
for _ in range(3):
    start, done = time.perf_counter(), 0
    while time.perf_counter() - start < float(sys.argv[4]) / 3:
        values.append(batch())
        done += len(values[-1])
    best = max(best, done / (time.perf_counter() - start))
f = np.concatenate(values).astype(float)
tails = [np.mean(f - f.mean() > k * f.std()) for k in (1.1, 0.9)]
print(json.dumps({"rate": best, "reps": len(f), "mean": f.mean(), "sd": f.std(), "tails": tails}))
