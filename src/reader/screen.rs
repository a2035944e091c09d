//! What a reader's screen remembers between frames: the page, where its axes are, and the scenarios just left.

use crate::figure::{Changes, Figure, Freedom, Handle, Mark};
use crate::render::{self, Camera, Frame, Layout, Reading, Rect, Style};
use crate::scenario::{KeptAxis, Scenario};
use crate::view::{self, kit::Page};
use crate::work::Work;

/// Results lag a moving slider by a frame or two.
const SCENARIOS_REMEMBERED: usize = 2;
const MOTION_MILLISECONDS: f64 = 800.0;

#[derive(Default)]
pub struct Screen {
    pub page: Page,
    /// Work has come in since the page was made.
    pub has_news: bool,
    /// The page was made while a slider or a handle was moving.
    held: bool,
    /// Newest first.
    recent: Vec<Scenario>,
    /// The scenario on screen has been replaced since the page was made.
    outdated: bool,
    plots: Vec<Plot>,
}

/// One figure's memory.
struct Plot {
    id: &'static str,
    cameras: Option<[Camera; 2]>,
    frame: Option<Frame>,
    /// The figure when it last had marks from background work.
    last_complete: Option<Figure>,
    /// The figure has no marks yet, so its axes are those of `last_complete`.
    borrows_axes: bool,
    /// The count of its motion, when that last changed, and whether that change is being played.
    beat: Option<(u32, f64, bool)>,
}

impl Plot {
    fn find<'a>(plots: &'a mut Vec<Self>, id: &'static str) -> &'a mut Self {
        let index = plots.iter().position(|plot| plot.id == id).unwrap_or(plots.len());
        if index == plots.len() {
            plots.push(Self {
                id,
                cameras: None,
                frame: None,
                last_complete: None,
                borrows_axes: false,
                beat: None,
            });
        }
        &mut plots[index]
    }

    /// How far the motion that leads to this `count` has come. Counts that come faster than they play are not played.
    fn progress(&mut self, count: u32, now: Option<f64>) -> Option<f64> {
        let now = now?;
        let (last, since, _) = *self.beat.get_or_insert((count, f64::MIN, false));
        if count != last {
            self.beat = Some((count, now, count == last + 1 && now - since > 0.5 * MOTION_MILLISECONDS));
        }
        self.beat
            .filter(|beat| beat.2)
            .map(|beat| (now - beat.1) / MOTION_MILLISECONDS)
            .filter(|&share| share < 1.0)
    }
}

impl Screen {
    pub(super) fn leave(&mut self, scenario: Scenario) {
        // A scenario that was never drawn started no work.
        if !std::mem::replace(&mut self.outdated, true) {
            self.recent.insert(0, scenario);
            self.recent.truncate(SCENARIOS_REMEMBERED);
        }
    }

    pub(super) fn is_outdated(&self) -> bool {
        self.outdated
    }

    pub(super) fn refresh(&mut self, scenario: &Scenario, work: &mut Work, held: bool) {
        self.held = held;
        let mut page = work.round(|work| view::page(scenario, work));
        self.recent.retain(|recent| recent.outline().id == scenario.outline().id);
        if self.outdated && self.recent.is_empty() {
            self.plots.clear();
        }
        self.plots.iter_mut().for_each(|plot| plot.borrows_axes = false);
        if !work.is_idle() {
            let is_new = |id| self.page.panels.iter().all(|figure| figure.id != id);
            page.panels.retain(|figure| page.tentative != Some(figure.id) || !is_new(figure.id));
            // Under a moving slider every result arrives for a scenario that has just been left.
            if self.outdated && self.has_news && held {
                let mut pages = self.recent.iter().map(|recent| work.peek(|work| view::page(recent, work)));
                if let Some(earlier) = pages.find(|page| page.panels.iter().any(has_lagging)) {
                    self.remember(&earlier);
                }
            }
            let fresh = Page { panels: page.panels.clone(), insets: page.insets.clone(), ..Page::default() };
            self.add_ghosts(&mut page);
            self.remember(&fresh);
        } else {
            self.remember(&page);
        }
        (self.page, self.outdated, self.has_news) = (page, false, false);
    }

    /// Lays a figure out, and says whether it is still moving. `now` times its motion and its axes; without it they jump.
    pub fn lay_out(
        &mut self,
        id: &str,
        bounds: Rect,
        style: Style,
        now: Option<f64>,
    ) -> Option<(Layout, bool)> {
        let figure = self.page.figures().find(|figure| figure.id == id)?;
        let plot = Plot::find(&mut self.plots, figure.id);
        let (axes, time) = ([&figure.x, &figure.y], now.unwrap_or(f64::MAX));
        let cameras = plot.cameras.get_or_insert(axes.map(Camera::new));
        // A rule that a slider has taken under the frame would be drawn at a false height.
        let is_lost = |handle: &Handle| {
            handle.freedom == Freedom::HorizontalRule && cameras[1].target().fraction(handle.at.1) < -0.01
        };
        let held = [self.held, self.held && !figure.handles.iter().any(is_lost)];
        for ((camera, axis), held) in cameras.iter_mut().zip(axes).zip(held) {
            camera.aim(axis, held, time, now.is_some());
        }
        let cameras = *cameras;
        let posed = figure.motion.as_ref().and_then(|motion| {
            let (progress, mut posed) = (plot.progress(motion.count, now)?, figure.clone());
            (motion.pose)(&mut posed, progress);
            Some(posed)
        });
        let spans = cameras.map(|camera| camera.span(time));
        let layout = render::lay_out(posed.as_ref().unwrap_or(figure), spans, bounds, style);
        plot.frame = Some(layout.frame);
        Some((layout, posed.is_some() || cameras.iter().any(|camera| camera.is_moving(time))))
    }

    pub fn read_off(&self, id: &str, pixel: (f64, f64)) -> Option<Reading> {
        self.drawn(id).and_then(|(figure, frame)| render::read_off(figure, &frame, pixel))
    }

    fn remember(&mut self, page: &Page) {
        for figure in page.figures().filter(|figure| has_lagging(figure)) {
            Plot::find(&mut self.plots, figure.id).last_complete = Some(figure.clone());
        }
    }

    /// Stands in for marks that have yet to arrive with their predecessors, drawn faint.
    fn add_ghosts(&mut self, page: &mut Page) {
        for figure in page.figures_mut() {
            let (held, bare) = (self.held, !has_lagging(figure));
            let plot = Plot::find(&mut self.plots, figure.id);
            let Some(earlier) = plot.last_complete.as_ref().filter(|_| held || bare) else { continue };
            plot.borrows_axes = figure.marks.is_empty();
            if plot.borrows_axes {
                (figure.x, figure.y) = (earlier.x.clone(), earlier.y.clone());
            }
            let missing = |old: &&Mark| old.lags && figure.marks.iter().all(|mark| mark.name != old.name);
            let ghosts: Vec<Mark> =
                earlier.marks.iter().filter(missing).map(|old| old.clone().ghost().named("")).collect();
            figure.marks.splice(0..0, ghosts);
        }
    }

    pub(super) fn axes_to_keep(&self) -> Vec<KeptAxis> {
        let mut kept = Vec::new();
        for figure in self.page.figures() {
            let Some(plot) = self.plots.iter().find(|plot| plot.id == figure.id) else { continue };
            for (index, (axis, camera)) in
                [&figure.x, &figure.y].into_iter().zip(plot.cameras.iter().flatten()).enumerate()
            {
                if (plot.borrows_axes || camera.target() != axis.span) && axis.is_served_by(camera.target()) {
                    kept.push(KeptAxis::new(figure.id, index, camera.target()));
                }
            }
        }
        kept
    }

    pub(super) fn drawn(&self, id: &str) -> Option<(&Figure, Frame)> {
        let figure = self.page.figures().find(|figure| figure.id == id)?;
        Some((figure, self.plots.iter().find(|plot| plot.id == id)?.frame?))
    }

    /// The changes that move a handle of a figure as it was last laid out.
    pub fn moved(&self, id: &str, handle: usize, how: impl Fn(&Handle, &Frame) -> Changes) -> Changes {
        self.drawn(id)
            .and_then(|(figure, frame)| Some(how(figure.handles.get(handle)?, &frame)))
            .unwrap_or_default()
    }
}

fn has_lagging(figure: &Figure) -> bool {
    figure.marks.iter().any(|mark| mark.lags)
}
