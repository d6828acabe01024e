//! SDL's side: the window, its events, gamepads, and painting.

use std::error::Error;
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use egui::epaint::ClippedShape;
use egui::{Vec2, vec2};
use egui_sdl2::EguiCanvas;
use sdl2::controller::GameController;
use sdl2::event::{Event, WindowEvent};
use sdl2::pixels::PixelFormatEnum;
use sdl2::render::WindowCanvas;
use sdl2::video::FullscreenType;
use sdl2::{EventPump, GameControllerSubsystem};
use simnet83_exercise::{Canvas, write_whole};

use super::app::App;
use super::{Options, files, theme};

/// The size for which everything is laid out. A larger window magnifies it.
const LAYOUT: Vec2 = vec2(1280.0, 720.0);
const FRAME: Duration = Duration::from_micros(33_333);
const NO_DISPLAY: &str = "there is no display to open a window on; use `simnet83 run` without one";

pub(super) struct Host {
    egui: EguiCanvas,
    canvas: WindowCanvas,
    events: EventPump,
    /// The keyboard still works where SDL can find no gamepads.
    gamepads: Option<GameControllerSubsystem>,
    plugged_in: Vec<GameController>,
    ui_scale: f32,
    /// What is in the window now, so that an unchanged frame costs no painting.
    painted: Vec<ClippedShape>,
}

impl Host {
    pub(super) fn open(options: &Options) -> Result<Self, Box<dyn Error>> {
        sdl2::hint::set("SDL_WINDOWS_DPI_SCALING", "1");
        sdl2::hint::set("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1");
        let sdl = sdl2::init()?;
        let video = sdl.video().map_err(|cause| format!("{NO_DISPLAY} ({cause})"))?;
        // SDL falls back on these without a word, and nothing would be seen.
        if matches!(video.current_video_driver(), "offscreen" | "dummy") {
            return Err(NO_DISPLAY.into());
        }
        let mut builder = video.window("simnet83", LAYOUT.x as u32, LAYOUT.y as u32);
        builder.position_centered().resizable().allow_highdpi();
        if options.fullscreen {
            builder.fullscreen_desktop();
        }
        let mut window = builder.build()?;
        window.set_minimum_size(640, 360)?;
        let canvas = window.into_canvas().build()?;
        // A software renderer blits fastest from the screen's own order of bytes.
        let egui = EguiCanvas::with_format(&canvas, PixelFormatEnum::ARGB8888);
        theme::apply(&egui.ctx);
        Ok(Self {
            egui,
            canvas,
            events: sdl.event_pump()?,
            gamepads: sdl.game_controller().ok(),
            plugged_in: Vec::new(),
            ui_scale: options.ui_scale,
            painted: Vec::new(),
        })
    }

    pub(super) fn run(&mut self, app: &mut App) {
        loop {
            let began = Instant::now();
            while let Some(event) = self.events.poll_event() {
                if matches!(event, Event::Quit { .. }) {
                    return;
                }
                self.route(event, app);
            }
            self.frame(app);
            thread::sleep(FRAME.saturating_sub(began.elapsed()));
        }
    }

    fn route(&mut self, mut event: Event, app: &mut App) {
        match &mut event {
            Event::Window { win_event, .. } => {
                self.painted.clear();
                if *win_event == WindowEvent::FocusLost {
                    app.let_go();
                }
            }
            Event::ControllerDeviceAdded { which, .. } => {
                if let Some(Ok(pad)) = self.gamepads.as_ref().map(|pads| pads.open(*which)) {
                    app.notices.tell(format!("Gamepad: {}", pad.name()), false);
                    self.plugged_in.push(pad);
                }
            }
            Event::ControllerDeviceRemoved { which, .. } => {
                self.plugged_in.retain(|pad| pad.instance_id() != *which);
            }
            // SDL gives the window's units, which on a dense screen are not the pixels that
            // egui-sdl2 takes them for.
            Event::MouseMotion { x, y, .. }
            | Event::MouseButtonDown { x, y, .. }
            | Event::MouseButtonUp { x, y, .. } => {
                let density = egui_sdl2::native_pixels_per_point(self.canvas.window());
                (*x, *y) = ((*x as f32 * density) as i32, (*y as f32 * density) as i32);
            }
            _ => {}
        }
        if !app.take_in(&event, self.egui.ctx.text_edit_focused()) {
            let _ = self.egui.on_event(&self.canvas, &event);
        }
    }

    fn frame(&mut self, app: &mut App) {
        let (width, height) = self.canvas.window().size();
        let fit = (vec2(width as f32, height as f32) / LAYOUT).min_elem();
        // In sixteenths, since each new scale means drawing every letter again.
        self.egui.ctx.set_zoom_factor((fit * 16.0).floor().max(8.0) / 16.0 * self.ui_scale);
        let requests = app.obey_keys();
        self.egui.run_ui(|ui| app.show(ui));
        app.move_hands();

        let output = &self.egui.run_output;
        if requests.screenshot || !output.textures_delta.is_empty() || output.shapes != self.painted
        {
            self.painted.clone_from(&output.shapes);
            self.canvas.set_draw_color((theme::NIGHT.r(), theme::NIGHT.g(), theme::NIGHT.b()));
            self.canvas.clear();
            self.egui.paint(&mut self.canvas);
            if requests.screenshot {
                match self.screenshot() {
                    Ok(file) => app.notices.tell(format!("Wrote {}", file.display()), false),
                    Err(error) => app.notices.tell(format!("No screenshot: {error}"), true),
                }
            }
            self.canvas.present();
        }

        let (window, title) = (self.canvas.window_mut(), app.title());
        if window.title() != title {
            window.set_title(&title).ok();
        }
        if requests.fullscreen {
            let is_full = window.fullscreen_state() != FullscreenType::Off;
            let wanted = if is_full { FullscreenType::Off } else { FullscreenType::Desktop };
            if let Err(cause) = window.set_fullscreen(wanted) {
                app.notices.tell(cause, true);
            }
        }
    }

    fn screenshot(&self) -> Result<PathBuf, Box<dyn Error>> {
        let (width, height) = self.canvas.output_size()?;
        let (width, bytes) =
            (width as usize, self.canvas.read_pixels(None, PixelFormatEnum::RGB24)?);
        let mut picture = Canvas::new(width, height as usize, [0; 3]);
        for (index, &colour) in bytes.as_chunks().0.iter().enumerate() {
            picture.set(index % width, index / width, colour);
        }
        let file = files::fresh("screenshot", "png");
        write_whole(&file, |out| out.write_all(&picture.to_png("screenshot")?))?;
        Ok(file)
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.egui.destroy();
    }
}
