//! A filter's graph. Every primitive is one or two operations, and the program shares their images.

use kurbo::Rect;
use resvg::usvg::filtra_types::{self as svg, Input, Node, Primitive};
use resvg::usvg::{Group, filter::Filter};
use wgsl_const_program::families::*;
use wgsl_const_program::{Image, Program};

use crate::primitive::*;
use crate::scene::{FORMAT, Scene, View, blend_mode};
use crate::support::Result;

/// A primitive's result.
#[derive(Clone, Copy)]
struct Layer {
    image: Image,
    is_linear: bool,
    /// Its subregion, in pixels.
    bounds: Rect,
}

impl Layer {
    fn in_space(self, program: &mut Program, is_linear: bool) -> Self {
        let image = match (self.is_linear, is_linear) {
            (false, true) => program.color_space(self.image, &color_space::Params::TO_LINEAR),
            (true, false) => program.color_space(self.image, &color_space::Params::TO_SRGB),
            _ => self.image,
        };
        Self {
            image,
            is_linear,
            ..self
        }
    }
}

/// What a primitive works with.
struct Context<'a> {
    program: &'a mut Program,
    view: View,
    is_linear: bool,
    bounds: Rect,
    inputs: Vec<Layer>,
}

impl Scene {
    pub fn filter(
        &mut self,
        program: &mut Program,
        filter: &Filter,
        source: Image,
        view: View,
    ) -> Image {
        if matches!(view.transform.as_coeffs(), [a, b, c, d, ..] if b != 0.0 || c != 0.0 || a < 0.0 || d < 0.0)
        {
            self.skip("the turning of a filter's axes");
        }
        let pixels = |svg::Rect {
                          x,
                          y,
                          width,
                          height,
                      }| {
            let rect = Rect::new(x.into(), y.into(), (x + width).into(), (y + height).into());
            view.transform.transform_rect_bbox(rect).expand()
        };
        let source = Layer {
            image: source,
            is_linear: false,
            bounds: pixels(filter.region),
        };
        let mut results: Vec<Layer> = Vec::new();
        for (node, subregion) in filter.nodes().iter().zip(filter.subregions()) {
            let is_linear = node.color_interpolation == svg::ColorInterpolation::LinearRgb;
            let inputs = node.inputs.iter().map(|input| match *input {
                Input::SourceGraphic => source.in_space(program, is_linear),
                Input::SourceAlpha => Layer {
                    image: program.color_matrix(source.image, &color_matrix::Params::alpha_only()),
                    is_linear,
                    ..source
                },
                Input::Result(index) => results[index].in_space(program, is_linear),
            });
            let (inputs, bounds) = (inputs.collect(), pixels(subregion).intersect(source.bounds));
            let mut context = Context {
                program,
                view,
                is_linear,
                bounds,
                inputs,
            };
            let image = self
                .primitive(&mut context, node)
                .and_then(|image| context.cut(image))
                .unwrap_or_else(|error| {
                    self.skip(format!(
                        "a primitive of the filter `{}`: {error}",
                        filter.id()
                    ));
                    context.input(0)
                });
            results.push(Layer {
                image,
                is_linear,
                bounds,
            });
        }
        results
            .last()
            .map_or(source, |last| last.in_space(program, false))
            .image
    }

    fn primitive(&mut self, context: &mut Context<'_>, node: &Node<Group>) -> Result<Image> {
        let (size, scale) = (context.view.size, context.view.scale());
        let depth = context.view.depth_scale();
        let scaled = |x: f32, y: f32| [x * scale[0], y * scale[1]];
        // A primitive that takes no input, or only one, does not look at what stands in for the others.
        let [first, second] = [0, 1].map(|index| {
            if index < node.inputs.len() {
                context.input(index)
            } else {
                context.program.image("unused", size, FORMAT)
            }
        });
        let in_space = |color, opacity| color_in_space(color, opacity, context.is_linear);
        let program = &mut *context.program;
        Ok(match &node.primitive {
            Primitive::Blend(blend) if blend.no_composite => return Err("`no-composite`".into()),
            Primitive::Blend(blend) => program.blend(
                first,
                second,
                &blend::Params::new(blend_mode(blend.mode).ok_or("its blend mode")?),
            ),
            Primitive::ColorMatrix(matrix) => program.color_matrix(first, &color_matrix(matrix)?),
            Primitive::ComponentTransfer(transfer) => {
                let functions = [
                    &transfer.red,
                    &transfer.green,
                    &transfer.blue,
                    &transfer.alpha,
                ]
                .map(function);
                component_transfer::Params::new(functions)?;
                program.component_transfer(first, functions)
            }
            Primitive::Composite(composite) => {
                program.composite(first, second, &composite_params(composite.operator)?)
            }
            Primitive::ConvolveMatrix(matrix) => {
                program.convolve_matrix(first, &convolution(matrix)?)
            }
            Primitive::DiffuseLighting(lit) => {
                let [red, green, blue, _] = in_space(lit.lighting_color, 1.0);
                let light = light(lit.light_source, lit.kernel_unit_length, context.view)?;
                program.diffuse_lighting(
                    first,
                    &lighting::Params::new(
                        light,
                        [red, green, blue],
                        lit.surface_scale * depth,
                        lit.diffuse_constant,
                    )?,
                )
            }
            Primitive::SpecularLighting(lit) => {
                let [red, green, blue, _] = in_space(lit.lighting_color, 1.0);
                let light = light(lit.light_source, lit.kernel_unit_length, context.view)?;
                let params = lighting::Params::new(
                    light,
                    [red, green, blue],
                    lit.surface_scale * depth,
                    lit.specular_constant,
                )?;
                program.specular_lighting(
                    first,
                    &params.with_specular_exponent(lit.specular_exponent)?,
                )
            }
            Primitive::DisplacementMap(map) => {
                let params = displacement_map::Params::new(
                    scaled(map.scale, map.scale),
                    [map.x_channel, map.y_channel].map(channel),
                )?;
                program.displacement_map(first, second, &params)
            }
            Primitive::DropShadow(shadow) => {
                let params = drop_shadow::Params::new(
                    scaled(shadow.dx, shadow.dy),
                    in_space(shadow.color, shadow.opacity),
                )?;
                program.drop_shadow(
                    first,
                    sigma(scaled(shadow.std_dev_x, shadow.std_dev_y))?,
                    &params,
                )
            }
            Primitive::Flood(flood) => program.flood(
                size,
                &flood::Params::new(in_space(flood.color, flood.opacity))?,
            ),
            Primitive::GaussianBlur(blur) => program.blur(
                first,
                sigma(scaled(blur.std_dev_x, blur.std_dev_y))?,
                edge_mode(blur.edge_mode)?,
            ),
            Primitive::Image(group) => {
                let image = self.layer(program, group, context.view);
                Layer {
                    image,
                    is_linear: false,
                    bounds: context.bounds,
                }
                .in_space(program, context.is_linear)
                .image
            }
            Primitive::Merge(_) => {
                let layers = context.inputs.iter().map(|layer| layer.image);
                layers
                    .reduce(|below, above| program.merge(above, below, &merge::Params::new()))
                    .unwrap_or_else(|| context.input(0))
            }
            Primitive::Morphology(morphology) => {
                let operator = match morphology.operator {
                    svg::MorphologyOperator::Erode => morphology::Operator::Erode,
                    svg::MorphologyOperator::Dilate => morphology::Operator::Dilate,
                };
                let radius = scaled(morphology.radius_x, morphology.radius_y)
                    .map(|radius| radius.round() as u32);
                morphology::passes(size, operator, radius)?;
                program.morphology(first, operator, radius)
            }
            Primitive::Offset(offset) => {
                program.offset(first, &offset::Params::new(scaled(offset.dx, offset.dy))?)
            }
            Primitive::Tile(_) => {
                let cell = context.inputs.first().ok_or("a tile has no input")?.bounds;
                program.tile(
                    first,
                    size,
                    &tile::Params::new(
                        [cell.x0 as i32, cell.y0 as i32],
                        [cell.width() as u32, cell.height() as u32],
                    )?,
                )
            }
            Primitive::Turbulence(noise) => {
                program.turbulence(size, &turbulence(noise, context.view, context.bounds)?)
            }
        })
    }
}

impl Context<'_> {
    /// An input, or a transparent image if there are fewer.
    fn input(&mut self, index: usize) -> Image {
        self.inputs
            .get(index)
            .map(|layer| layer.image)
            .unwrap_or_else(|| {
                let empty = self.program.image("empty", self.view.size, FORMAT);
                self.program.clear(empty, [0.0; 4]);
                empty
            })
    }

    /// Keeps what is in the subregion.
    fn cut(&mut self, image: Image) -> Result<Image> {
        if self.bounds.contains_rect(self.view.bounds()) {
            return Ok(image);
        }
        let (origin, size) = origin_and_size(self.bounds);
        Ok(self.program.subregion_clip(
            image,
            &subregion_clip::Params::new(origin, size, [1.0, 0.0, 0.0, 1.0, 0.0, 0.0])?,
        ))
    }
}
