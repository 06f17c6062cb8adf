//! Draws lit, textured cubes in a window. Edit a file in `shaders` while it runs.
//!
//! `cargo run --manifest-path extras/window/Cargo.toml`
//!
//! `scene` has all that uses wgsl-const. This file is winit and wgpu as in any program.

mod models;
mod scene;

use scene::Scene;
use std::sync::Arc;
use std::time::Instant;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

struct Screen {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    scene: Scene,
    start: Instant,
}

impl Screen {
    async fn open(events: &ActiveEventLoop) -> Result<Self> {
        let window =
            Arc::new(events.create_window(Window::default_attributes().with_title("wgsl-const"))?);
        let instance = wgpu::Instance::default();
        let surface = instance.create_surface(window.clone())?;
        let options = wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await?;
        let (device, queue) = adapter
            .request_device(&scene::device_descriptor(&adapter)?)
            .await?;
        let mut config =
            (surface.get_default_config(&adapter, 1, 1)).ok_or("the adapter cannot present")?;
        config.view_formats.push(config.format.add_srgb_suffix());
        let scene = Scene::new(&device, &queue, config.format.add_srgb_suffix())?;
        let start = Instant::now();
        let mut screen = Self {
            window,
            surface,
            config,
            device,
            queue,
            scene,
            start,
        };
        screen.fit_window();
        Ok(screen)
    }

    fn fit_window(&mut self) {
        let size = self.window.inner_size();
        (self.config.width, self.config.height) = (size.width.max(1), size.height.max(1));
        self.surface.configure(&self.device, &self.config);
    }

    fn draw(&mut self) {
        use wgpu::CurrentSurfaceTexture::{Occluded, Suboptimal, Success, Timeout};
        self.window.request_redraw();
        let frame = match self.surface.get_current_texture() {
            Success(frame) | Suboptimal(frame) => frame,
            Timeout | Occluded => return,
            _ => return self.fit_window(),
        };
        let target = frame.texture.create_view(&wgpu::TextureViewDescriptor {
            format: Some(self.config.format.add_srgb_suffix()),
            ..Default::default()
        });
        let seconds = self.start.elapsed().as_secs_f32();
        self.scene.draw(&self.device, &self.queue, &target, seconds);
        self.queue.present(frame);
    }
}

/// The screen once it has been opened, or why it could not be.
struct App(Option<Result<Screen>>);

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self
            .0
            .insert(pollster::block_on(Screen::open(events)))
            .is_err()
        {
            events.exit();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (&mut self.0, event) {
            (_, WindowEvent::CloseRequested) => events.exit(),
            (Some(Ok(screen)), WindowEvent::Resized(_)) => screen.fit_window(),
            (Some(Ok(screen)), WindowEvent::RedrawRequested) => screen.draw(),
            _ => {}
        }
    }
}

fn main() -> Result<()> {
    let mut app = App(None);
    EventLoop::new()?.run_app(&mut app)?;
    app.0.transpose().map(drop)
}
