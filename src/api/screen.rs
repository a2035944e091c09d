//! What an element remembers between frames: the page, where its axes are, and the scenarios just left.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::lab::Lab;
use super::to_js;
use crate::figure::{Changes, Figure, Handle, Mark};
use crate::lesson::Course;
use crate::render::{self, Camera, Frame, Grip, Reading, Rect, Scene, Style};
use crate::scenario::{KeptAxis, Scenario};
use crate::view::{self, kit::Page};

/// Results lag a moving slider by a frame or two.
const SCENARIOS_REMEMBERED: usize = 2;

#[derive(Default)]
pub struct Screen {
    pub page: Page,
    /// Work has come in since the page was made.
    pub has_news: bool,
    /// While a slider or a handle is moving: how things stood before.
    held_from: Option<Course>,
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
    /// What is on the canvas. Most frames change only one figure, and painting is the slow part.
    painted: Option<(HtmlCanvasElement, Rect, Scene)>,
    /// The figure when it last had marks from background work.
    last_complete: Option<Figure>,
    /// The figure has no marks yet, so its axes are those of `last_complete`.
    borrows_axes: bool,
}

#[derive(Serialize, Tsify)]
pub struct Drawn {
    grips: Vec<Grip>,
    /// The axes are on their way, so draw again next frame.
    easing: bool,
}

#[derive(Serialize, Tsify)]
pub struct Move(#[tsify(type = "[string, string][]")] Changes);

impl Plot {
    fn find<'a>(plots: &'a mut Vec<Self>, id: &'static str) -> &'a mut Self {
        let index = plots.iter().position(|plot| plot.id == id).unwrap_or(plots.len());
        if index == plots.len() {
            plots.push(Self {
                id,
                cameras: None,
                frame: None,
                painted: None,
                last_complete: None,
                borrows_axes: false,
            });
        }
        &mut plots[index]
    }
}

impl Screen {
    pub fn leave(&mut self, scenario: Scenario) {
        // A scenario that was never drawn started no work.
        if !std::mem::replace(&mut self.outdated, true) {
            self.recent.insert(0, scenario);
            self.recent.truncate(SCENARIOS_REMEMBERED);
        }
    }

    fn remember(&mut self, page: &Page) {
        for figure in page.figures().filter(|figure| has_lagging(figure)) {
            Plot::find(&mut self.plots, figure.id).last_complete = Some(figure.clone());
        }
    }

    /// Stands in for marks that have yet to arrive with their predecessors, drawn faint.
    fn add_ghosts(&mut self, page: &mut Page) {
        for figure in page.figures_mut() {
            let (held, bare) = (self.held_from.is_some(), !has_lagging(figure));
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

    fn axes_to_keep(&self) -> Vec<KeptAxis> {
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

    fn drawn(&self, id: &str) -> Option<(&Figure, Frame)> {
        let figure = self.page.figures().find(|figure| figure.id == id)?;
        Some((figure, self.plots.iter().find(|plot| plot.id == id)?.frame?))
    }

    fn moved(&self, id: &str, handle: usize, how: impl Fn(&Handle, &Frame) -> Changes) -> Move {
        let changes =
            self.drawn(id).and_then(|(figure, frame)| Some(how(figure.handles.get(handle)?, &frame)));
        Move(changes.unwrap_or_default())
    }
}

fn has_lagging(figure: &Figure) -> bool {
    figure.marks.iter().any(|mark| mark.lags)
}

#[wasm_bindgen]
impl Lab {
    /// Makes the page from what is known, and demands the work that it still needs.
    pub fn refresh(&mut self) {
        let Self { course: Course { scenario, .. }, work, screen, .. } = self;
        let mut page = work.round(|work| view::page(scenario, work));
        screen.recent.retain(|recent| recent.outline().id == scenario.outline().id);
        if screen.outdated && screen.recent.is_empty() {
            screen.plots.clear();
        }
        screen.plots.iter_mut().for_each(|plot| plot.borrows_axes = false);
        if !work.is_idle() {
            // Under a moving slider every result arrives for a scenario that has just been left.
            if screen.outdated && screen.has_news && screen.held_from.is_some() {
                let mut pages = screen.recent.iter().map(|recent| work.peek(|work| view::page(recent, work)));
                if let Some(earlier) = pages.find(|page| page.panels.iter().any(has_lagging)) {
                    screen.remember(&earlier);
                }
            }
            let fresh = Page { panels: page.panels.clone(), insets: page.insets.clone(), ..Page::default() };
            screen.add_ghosts(&mut page);
            screen.remember(&fresh);
        } else {
            screen.remember(&page);
        }
        (screen.page, screen.outdated, screen.has_news) = (page, false, false);
    }

    pub fn page(&self) -> Result<Ts<Page>, JsError> {
        to_js(&self.screen.page)
    }

    /// A slider or a handle has started to move.
    pub fn hold(&mut self) {
        self.screen.held_from.get_or_insert_with(|| self.course.clone());
    }

    /// The axes that still serve stay where they are, and so become part of the scenario.
    pub fn release(&mut self) -> Result<(), JsError> {
        if self.screen.outdated {
            self.refresh();
        }
        self.screen.held_from = None;
        // Otherwise every move was refused, and the scenario stands.
        if self.history.is_behind {
            self.course = self.course.with(&[("axes", KeptAxis::write(&self.screen.axes_to_keep()))])?;
        }
        Ok(())
    }

    /// Takes back all that has changed since `hold`.
    pub fn abandon(&mut self) -> Result<(), JsError> {
        if let Some(before) = self.screen.held_from.take() {
            self.show(Ok(before))?;
            self.history.is_behind = false;
        }
        Ok(())
    }

    /// Draws a figure on a canvas whose bitmap has `pixel_ratio` pixels to a CSS pixel.
    /// `now` times the easing of the axes; without it they jump.
    pub fn draw(
        &mut self,
        id: &str,
        canvas: HtmlCanvasElement,
        pixel_ratio: f64,
        dark: bool,
        scale: f64,
        now: Option<f64>,
    ) -> Result<Ts<Drawn>, JsValue> {
        let Screen { page, plots, held_from, .. } = &mut self.screen;
        let figure = page
            .figures()
            .find(|figure| figure.id == id)
            .ok_or(JsError::new("the page has no such figure"))?;
        let plot = Plot::find(plots, figure.id);
        let (axes, time) = ([&figure.x, &figure.y], now.unwrap_or(f64::MAX));
        let cameras = plot.cameras.get_or_insert(axes.map(Camera::new));
        for (camera, axis) in cameras.iter_mut().zip(axes) {
            camera.aim(axis, held_from.is_some(), time, now.is_some());
        }
        let bounds = Rect::sized(
            (0.0, 0.0),
            f64::from(canvas.width()) / pixel_ratio,
            f64::from(canvas.height()) / pixel_ratio,
        );
        let layout = render::lay_out(
            figure,
            cameras.map(|c| c.span(time)),
            bounds,
            Style { dark, scale, pixel_ratio },
        );
        let picture = (canvas, bounds, layout.scene);
        if plot.painted.as_ref() != Some(&picture) {
            render::on_canvas(&picture.2, picture.0.clone())?;
            plot.painted = Some(picture);
        }
        plot.frame = Some(layout.frame);
        Ok(to_js(&Drawn {
            grips: layout.grips,
            easing: cameras.iter().any(|camera| camera.is_moving(time)),
        })?)
    }

    #[wasm_bindgen(js_name = readOff)]
    pub fn read_off(&self, id: &str, x: f64, y: f64) -> Result<Option<Ts<Reading>>, JsError> {
        let reading =
            self.screen.drawn(id).and_then(|(figure, frame)| render::read_off(figure, &frame, (x, y)));
        reading.as_ref().map(to_js).transpose()
    }

    /// The changes that bring a figure's handle to a pixel.
    pub fn dragged(&self, id: &str, handle: usize, x: f64, y: f64) -> Result<Ts<Move>, JsError> {
        to_js(&self.screen.moved(id, handle, |handle, frame| render::dragged(handle, frame, (x, y))))
    }

    /// The changes that move a figure's handle one step.
    pub fn nudged(&self, id: &str, handle: usize, right: f64, up: f64) -> Result<Ts<Move>, JsError> {
        to_js(&self.screen.moved(id, handle, |handle, frame| render::nudged(handle, frame, (right, up))))
    }
}
