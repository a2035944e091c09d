//! The page, and its figures on their canvases.

use plotters::drawing::IntoDrawingArea;
use plotters_canvas::CanvasBackend;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use super::lab::Lab;
use super::to_js;
use crate::figure::Changes;
use crate::reader::Stage;
use crate::render::{self, Grip, Hotspot, OVERSAMPLING, Reading, Rect, Scene, Style, paint};
use crate::view::kit::Page;

#[derive(Serialize, Tsify)]
pub struct Drawn {
    grips: Vec<Grip>,
    links: Vec<Hotspot>,
    /// The axes are on their way, so draw again next frame.
    easing: bool,
}

#[derive(Serialize, Tsify)]
pub struct Move(#[tsify(type = "[string, string][]")] pub(super) Changes);

#[wasm_bindgen]
impl Lab {
    /// Makes the page from what is known, and demands the work that it still needs.
    pub fn refresh(&mut self) {
        self.reader.refresh(&mut self.work);
        self.painted.retain(|(id, ..)| self.reader.screen.page.figures().any(|figure| figure.id == id));
    }

    pub fn page(&self) -> Result<Ts<Page>, JsError> {
        to_js(&self.reader.screen.page)
    }

    pub fn stage(&self) -> Result<Ts<Stage>, JsError> {
        to_js(&self.reader.stage(self.work.is_idle()))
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
        let bounds = Rect::sized(
            (0.0, 0.0),
            f64::from(canvas.width()) / pixel_ratio,
            f64::from(canvas.height()) / pixel_ratio,
        );
        let laid_out = self.reader.screen.lay_out(id, bounds, Style { dark, scale, pixel_ratio }, now);
        let (layout, easing) = laid_out.ok_or_else(|| JsError::new("the page has no such figure"))?;
        let picture = (id.into(), canvas, bounds, layout.scene);
        if !self.painted.contains(&picture) {
            on_canvas(&picture.3, picture.1.clone())?;
            self.painted.retain(|(other, ..)| other != id);
            self.painted.push(picture);
        }
        Ok(to_js(&Drawn { grips: layout.grips, links: layout.links, easing })?)
    }

    #[wasm_bindgen(js_name = readOff)]
    pub fn read_off(&self, id: &str, x: f64, y: f64) -> Result<Option<Ts<Reading>>, JsError> {
        self.reader.screen.read_off(id, (x, y)).as_ref().map(to_js).transpose()
    }

    /// The changes that bring a figure's handle to a pixel.
    pub fn dragged(&self, id: &str, handle: usize, x: f64, y: f64) -> Result<Ts<Move>, JsError> {
        to_js(&Move(
            self.reader.screen.moved(id, handle, |handle, frame| render::dragged(handle, frame, (x, y))),
        ))
    }

    /// The changes that move a figure's handle one step.
    pub fn nudged(&self, id: &str, handle: usize, right: f64, up: f64) -> Result<Ts<Move>, JsError> {
        to_js(&Move(
            self.reader.screen.moved(id, handle, |handle, frame| render::nudged(handle, frame, (right, up))),
        ))
    }
}

/// Replaces the canvas's picture. Its bitmap must already have its size in device pixels.
fn on_canvas(scene: &Scene, canvas: HtmlCanvasElement) -> Result<(), JsValue> {
    let missing = || JsValue::from(js_sys::Error::new("this browser gives no 2D canvas"));
    let context: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or_else(missing)?.unchecked_into();
    let (width, height, large) = (canvas.width() as i32, canvas.height() as i32, f64::from(OVERSAMPLING));
    context.set_transform(1.0 / large, 0.0, 0.0, 1.0 / large, 0.0, 0.0)?;
    context.clear_rect(0.0, 0.0, f64::from(width) * large, f64::from(height) * large);
    context.set_line_join("round");
    let area = CanvasBackend::with_canvas_object(canvas).ok_or_else(missing)?.into_drawing_area();
    let area = area.margin(0, (1 - OVERSAMPLING) * height, 0, (1 - OVERSAMPLING) * width);
    let zoom = large * scene.style.pixel_ratio;
    paint(scene, &area, zoom, zoom).map_err(|error| js_sys::Error::new(&error.to_string()).into())
}
