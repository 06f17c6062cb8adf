//! Paths, with their fills and strokes.

use kurbo::{Affine, BezPath, Cap, Join, PathEl, Point, Stroke};
use resvg::usvg::tiny_skia_path::{self, PathSegment};
use resvg::usvg::{self, BaseGradient, LineCap, LineJoin, Paint, PaintOrder, SpreadMethod};
use wgsl_const_program::families::ParamError;
use wgsl_const_program::families::slug::{Coverage, FillRule, Gradient, Spread};
use wgsl_const_program::{Brush, Canvas};

use crate::scene::{Scene, View, affine};

/// The longest side of a pattern's tile, in pixels.
const MAX_TILE: f32 = 4096.0;

type Stop = (f32, [f32; 4]);

pub fn outline(path: &usvg::Path) -> BezPath {
    let point = |point: tiny_skia_path::Point| Point::new(point.x.into(), point.y.into());
    let elements = path.data().segments().map(|segment| match segment {
        PathSegment::MoveTo(to) => PathEl::MoveTo(point(to)),
        PathSegment::LineTo(to) => PathEl::LineTo(point(to)),
        PathSegment::QuadTo(control, to) => PathEl::QuadTo(point(control), point(to)),
        PathSegment::CubicTo(first, second, to) => {
            PathEl::CurveTo(point(first), point(second), point(to))
        }
        PathSegment::Close => PathEl::ClosePath,
    });
    elements.collect()
}

pub fn fill_rule(fill: &usvg::Fill) -> FillRule {
    match fill.rule() {
        usvg::FillRule::NonZero => FillRule::NonZero,
        usvg::FillRule::EvenOdd => FillRule::EvenOdd,
    }
}

fn color(usvg::Color { red, green, blue }: usvg::Color, alpha: f32) -> [f32; 4] {
    let [red, green, blue] = [red, green, blue].map(|channel| f32::from(channel) / 255.0);
    [red, green, blue, alpha]
}

impl Scene {
    pub fn path(&mut self, canvas: &mut Canvas<'_>, path: &usvg::Path, view: View) {
        if !path.is_visible() {
            return;
        }
        let shape = outline(path);
        canvas.scope(|canvas| {
            canvas.transform(view.transform);
            if !path.rendering_mode().use_shape_antialiasing() {
                canvas.set_coverage(Coverage::Binary);
            }
            if path.paint_order() == PaintOrder::StrokeAndFill {
                self.stroke(canvas, &shape, path.stroke(), view);
            }
            if let Some(fill) = path.fill()
                && let Some(brush) = self.brush(canvas, fill.paint(), view)
            {
                canvas.set_fill_rule(fill_rule(fill));
                canvas.set_opacity(fill.opacity().get());
                canvas.fill(&shape, brush);
            }
            if path.paint_order() == PaintOrder::FillAndStroke {
                self.stroke(canvas, &shape, path.stroke(), view);
            }
        });
    }

    fn stroke(
        &mut self,
        canvas: &mut Canvas<'_>,
        shape: &BezPath,
        stroke: Option<&usvg::Stroke>,
        view: View,
    ) {
        let Some((stroke, brush)) =
            stroke.and_then(|stroke| Some((stroke, self.brush(canvas, stroke.paint(), view)?)))
        else {
            return;
        };
        let cap = match stroke.linecap() {
            LineCap::Butt => Cap::Butt,
            LineCap::Round => Cap::Round,
            LineCap::Square => Cap::Square,
        };
        let join = match stroke.linejoin() {
            LineJoin::Miter => Join::Miter,
            LineJoin::Round => Join::Round,
            LineJoin::Bevel => Join::Bevel,
            LineJoin::MiterClip => {
                self.skip("the clipping of a mitre");
                Join::Miter
            }
        };
        let dashes = stroke
            .dasharray()
            .unwrap_or_default()
            .iter()
            .copied()
            .map(f64::from);
        let style = (Stroke::new(stroke.width().get().into())
            .with_caps(cap)
            .with_join(join))
        .with_miter_limit(stroke.miterlimit().get().into())
        .with_dashes(stroke.dashoffset().into(), dashes);
        canvas.set_opacity(stroke.opacity().get());
        canvas.stroke(shape, &style, brush);
    }

    fn brush(&mut self, canvas: &mut Canvas<'_>, paint: &Paint, view: View) -> Option<Brush> {
        match paint {
            Paint::Color(solid) => Some(color(*solid, 1.0).into()),
            Paint::LinearGradient(line) => self.gradient(line, |stops| {
                Gradient::linear([line.x1(), line.y1()], [line.x2(), line.y2()], stops)
            }),
            Paint::RadialGradient(disc) => self.gradient(disc, |stops| {
                Gradient::focal(
                    [disc.fx(), disc.fy()],
                    disc.fr().get(),
                    [disc.cx(), disc.cy()],
                    disc.r().get(),
                    stops,
                )
            }),
            Paint::Pattern(pattern) => {
                // The tile has about the pixels that it covers.
                let (transform, cell) = (affine(pattern.transform()), pattern.rect());
                let (scale, sides) = (
                    View {
                        transform: view.transform * transform,
                        ..view
                    }
                    .scale(),
                    [cell.width(), cell.height()],
                );
                let size =
                    [0, 1].map(|axis| (sides[axis] * scale[axis]).round().clamp(1.0, MAX_TILE));
                let to_tile = Affine::scale_non_uniform(
                    (size[0] / sides[0]).into(),
                    (size[1] / sides[1]).into(),
                );
                let tile = self.layer(
                    canvas.program(),
                    pattern.root(),
                    View {
                        size: size.map(|side| side as u32),
                        transform: to_tile,
                    },
                );
                Some(Brush::pattern(
                    tile,
                    transform
                        * Affine::translate((f64::from(cell.x()), f64::from(cell.y())))
                        * to_tile.inverse(),
                ))
            }
        }
    }

    fn gradient(
        &mut self,
        base: &BaseGradient,
        make: impl FnOnce(&[Stop]) -> Result<Gradient, ParamError>,
    ) -> Option<Brush> {
        if base.color_interpolation() == usvg::ColorInterpolation::LinearRGB {
            self.skip("a gradient's linear light");
        }
        let stops = Vec::from_iter(base.stops().iter().map(|stop| {
            (
                stop.offset().get(),
                color(stop.color(), stop.opacity().get()),
            )
        }));
        let spread = match base.spread_method() {
            SpreadMethod::Pad => Spread::Pad,
            SpreadMethod::Reflect => Spread::Reflect,
            SpreadMethod::Repeat => Spread::Repeat,
        };
        let transform = affine(base.transform())
            .as_coeffs()
            .map(|number| number as f32);
        let gradient = make(&stops)
            .and_then(|gradient| gradient.with_spread(spread).with_transform(transform));
        gradient
            .map_err(|error| self.skip(format!("the gradient `{}`: {error}", base.id())))
            .ok()
            .map(Brush::from)
    }
}
