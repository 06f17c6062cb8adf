//! Groups, with their clips, masks and layers.

use std::collections::BTreeSet;

use kurbo::{Affine, Rect};
use resvg::usvg::{self, ClipPath, Group, Node};
use wgsl_const_program::families::BlendMode;
use wgsl_const_program::families::image_blit::Mask;
use wgsl_const_program::{Canvas, Image, Program};

use crate::paint::{fill_rule, outline};

pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub struct Scene {
    pub skipped: BTreeSet<String>,
}

/// An image's size, and the way from user units to its pixels.
#[derive(Clone, Copy)]
pub struct View {
    pub size: [u32; 2],
    pub transform: Affine,
}

impl View {
    fn then(self, transform: usvg::Transform) -> Self {
        Self {
            transform: self.transform * affine(transform),
            ..self
        }
    }

    pub fn bounds(self) -> Rect {
        Rect::new(0.0, 0.0, self.size[0].into(), self.size[1].into())
    }

    /// The pixels of a user unit, along x and y.
    pub fn scale(self) -> [f32; 2] {
        let [a, b, c, d, ..] = self.transform.as_coeffs();
        [a.hypot(b) as f32, c.hypot(d) as f32]
    }

    /// The same towards the viewer.
    pub fn depth_scale(self) -> f32 {
        let [across, down] = self.scale();
        across.hypot(down) / std::f32::consts::SQRT_2
    }
}

pub fn affine(
    usvg::Transform {
        sx,
        ky,
        kx,
        sy,
        tx,
        ty,
    }: usvg::Transform,
) -> Affine {
    Affine::new([sx, ky, kx, sy, tx, ty].map(f64::from))
}

pub fn rect(rect: usvg::NonZeroRect) -> Rect {
    Rect::new(
        rect.left().into(),
        rect.top().into(),
        rect.right().into(),
        rect.bottom().into(),
    )
}

/// Both of usvg's lists of blend modes name them as the families do.
pub fn blend_mode(mode: impl std::fmt::Debug) -> Option<BlendMode> {
    BlendMode::ALL
        .iter()
        .copied()
        .find(|own| format!("{own:?}") == format!("{mode:?}"))
}

impl Scene {
    pub fn skip(&mut self, what: impl ToString) {
        self.skipped.insert(what.to_string());
    }

    pub fn children(&mut self, canvas: &mut Canvas<'_>, group: &Group, view: View) {
        for child in group.children() {
            match child {
                Node::Group(group) => self.group(canvas, group, view.then(group.transform())),
                Node::Path(path) => self.path(canvas, path, view),
                // `Document::parse` has named them.
                Node::Image(_) | Node::Text(_) => {}
            }
        }
    }

    /// A new image of a group's children.
    pub fn layer(&mut self, program: &mut Program, group: &Group, view: View) -> Image {
        let layer = program.image("layer", view.size, FORMAT);
        program.clear(layer, [0.0; 4]);
        program.canvas(layer, |canvas| self.children(canvas, group, view));
        layer
    }

    fn group(&mut self, canvas: &mut Canvas<'_>, group: &Group, view: View) {
        if !group.should_isolate() {
            return self.children(canvas, group, view);
        }
        // Layers of one size share memory. A filter's has its region, as far as that can reach the view.
        let mut bounds = view.bounds();
        if let Some(region) = group.filters_bounding_box() {
            let reach = bounds.inflate(bounds.width(), bounds.height());
            bounds = view
                .transform
                .transform_rect_bbox(rect(region))
                .expand()
                .intersect(reach);
        }
        if bounds.is_zero_area() {
            return;
        }
        let corner = Affine::translate(bounds.origin().to_vec2());
        let inner = View {
            size: [bounds.width() as u32, bounds.height() as u32],
            transform: corner.inverse() * view.transform,
        };
        let mut layer = self.layer(canvas.program(), group, inner);
        for filter in group.filters() {
            layer = canvas.program().group(filter.id(), |program| {
                self.filter(program, filter, layer, inner)
            });
        }

        let mode = blend_mode(group.blend_mode()).unwrap_or_else(|| {
            self.skip(format!("the blend mode {:?}", group.blend_mode()));
            BlendMode::Normal
        });
        canvas.scope(|canvas| {
            for clip in std::iter::successors(group.clip_path(), |clip| clip.clip_path()) {
                self.clip(canvas, clip, view.then(clip.transform()));
            }
            for mask in std::iter::successors(group.mask(), |mask| mask.mask()) {
                self.mask(canvas, mask, view);
            }
            canvas.set_opacity(group.opacity().get());
            canvas.transform(corner);
            canvas.image(layer, mode);
        });
    }

    fn clip(&mut self, canvas: &mut Canvas<'_>, clip: &ClipPath, view: View) {
        if let [Node::Path(path)] = clip.root().children()
            && let Some(fill) = path.fill().filter(|_| path.is_visible())
        {
            canvas.set_fill_rule(fill_rule(fill));
            canvas.clip(&(view.transform * outline(path)));
        } else {
            let union = self.layer(canvas.program(), clip.root(), view);
            canvas.mask(union, Mask::Alpha);
        }
    }

    fn mask(&mut self, canvas: &mut Canvas<'_>, mask: &usvg::Mask, view: View) {
        if mask.color_interpolation() == usvg::ColorInterpolation::LinearRGB {
            self.skip("a mask's linear light");
        }
        let image = self.layer(canvas.program(), mask.root(), view);
        canvas.clip(&(view.transform * kurbo::Shape::to_path(&rect(mask.rect()), 0.0)));
        canvas.mask(
            image,
            if mask.kind() == usvg::MaskType::Alpha {
                Mask::Alpha
            } else {
                Mask::Luminance
            },
        );
    }
}
