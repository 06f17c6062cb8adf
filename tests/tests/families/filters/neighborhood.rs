//! Blur, matrix convolution and morphology against direct sums over each pixel's neighbours.

use std::f64::consts::PI;

use glam::{DVec4, IVec2};
use wgsl_const_families::morphology::Operator;
use wgsl_const_families::{Axis, EdgeMode, blur, convolve_matrix, morphology};

use super::harness::{EXACT, Job, ONE_PASS};
use super::image::{EDGE_MODES, Image, SIZES, clamp_color, premultiply, unpremultiply};

/// Convolves each axis with a centred kernel of odd length.
fn separable(source: &Image, kernels: [Vec<f64>; 2], edge_mode: EdgeMode) -> Image {
    let along = |image: Image, (axis, kernel): (IVec2, Vec<f64>)| {
        let first = -(kernel.len() as i32 / 2);
        let total: f64 = kernel.iter().sum();
        Image::from_fn(image.size, |p| {
            let taps = (first..).zip(&kernel);
            taps.map(|(d, weight)| image.extended(p + axis * d, edge_mode) * weight)
                .sum::<DVec4>()
                / total
        })
    };
    IVec2::AXES
        .into_iter()
        .zip(kernels)
        .fold(source.clone(), along)
}

fn gaussian(sigma: f32) -> Vec<f64> {
    let sigma = f64::from(sigma).max(1e-9);
    let radius = (3.0 * sigma).ceil() as i32;
    (-radius..=radius)
        .map(|d| (-0.5 * (f64::from(d) / sigma).powi(2)).exp())
        .collect()
}

/// The specification's three boxes, multiplied out into one kernel.
fn three_boxes(sigma: f32) -> Vec<f64> {
    let d = (f64::from(sigma) * 3.0 * (2.0 * PI).sqrt() / 4.0 + 0.5).floor() as usize;
    let widths = if d % 2 == 1 { [d, d, d] } else { [d, d, d + 1] };
    widths.into_iter().fold(vec![1.0], |kernel, width| {
        let mut wider = vec![0.0; kernel.len() + width - 1];
        for (start, weight) in kernel.into_iter().enumerate() {
            wider[start..start + width]
                .iter_mut()
                .for_each(|sum| *sum += weight);
        }
        wider
    })
}

#[test]
fn gaussian_blur() {
    let family = family!(blur);
    for size in SIZES {
        let source = Image::noise(size, 1);
        for edge_mode in EDGE_MODES {
            for sigma in [[1.5, 1.5], [0.0, 2.3], [0.4, 0.0], [1e-30, 16.0]] {
                let passes = blur::passes(size, sigma, edge_mode).unwrap();
                let expected = separable(&source, sigma.map(gaussian), edge_mode);
                let job = Job::passes(&passes).source(&source);
                family.check((sigma, edge_mode), &job, &expected, 2.0 * ONE_PASS);
            }
        }
    }
}

#[test]
fn three_box_blur_keeps_what_spreads_past_the_edge() {
    let family = family!(blur);
    // Boxes 31, 32 and 963 pixels wide.
    for (size, sigma) in [
        ([1, 1], [16.5, 17.0]),
        ([7, 5], [17.0, 512.0]),
        ([41, 23], [16.5, 17.0]),
    ] {
        // A bright corner, since noise would blur to the same grey wherever the boxes lay.
        let source = Image::from_fn(size, |p| DVec4::splat(f64::from(p.x < 4 || p.y > 15)));
        for edge_mode in EDGE_MODES {
            let passes = blur::passes(size, sigma, edge_mode).unwrap();
            assert_eq!(passes.len(), 6);
            let expected = separable(&source, sigma.map(three_boxes), edge_mode);
            let job = Job::passes(&passes).source(&source);
            family.check((sigma, edge_mode), &job, &expected, 3.0 * ONE_PASS);
        }
    }
}

#[test]
fn box_blur() {
    let family = family!(blur);
    for size in SIZES {
        let source = Image::dyadic(size, 2);
        for edge_mode in EDGE_MODES {
            let passes = blur::box_passes(size, [1, 9], edge_mode).unwrap();
            let expected = separable(&source, [vec![1.0; 3], vec![1.0; 19]], edge_mode);
            family.check(
                edge_mode,
                &Job::passes(&passes).source(&source),
                &expected,
                2.0 * ONE_PASS,
            );

            let params = blur::Params::mean(Axis::X, 4, edge_mode).unwrap();
            let expected = separable(
                &source,
                [vec![1.0, 1.0, 1.0, 1.0, 0.0], vec![1.0]],
                edge_mode,
            );
            // Dispatched over every pixel, which is more than the runs need.
            family.check(
                edge_mode,
                &Job::new(&params, size).source(&source),
                &expected,
                EXACT,
            );
        }
    }
}

/// The invocations of whole blocks change places, and those of the blocks at the edges do not.
#[test]
fn runs_along_x_cover_a_wide_image() {
    let size = [16 * 8 * 2 + 37, 8 * 2 + 3];
    let source = Image::dyadic(size, 3);
    let params = blur::Params::mean(Axis::X, 2, EdgeMode::None).unwrap();
    let expected = separable(&source, [vec![1.0, 1.0, 0.0], vec![1.0]], EdgeMode::None);
    let job = Job::new(&params, size).source(&source);
    family!(blur).check("each pixel", &job, &expected, EXACT);
    let job = job.grid(params.grid(size));
    family!(blur).check("each run", &job, &expected, EXACT);
}

#[test]
fn a_zero_radius_takes_no_pass() {
    assert_eq!(blur::passes([7, 5], [0.0; 2], EdgeMode::None).unwrap(), []);
    assert_eq!(
        blur::box_passes([7, 5], [0; 2], EdgeMode::None).unwrap(),
        []
    );
    assert_eq!(
        morphology::passes([7, 5], Operator::Erode, [0; 2]).unwrap(),
        []
    );
}

#[derive(Clone, Copy, Debug)]
struct Convolution<'a> {
    order: [u32; 2],
    kernel: &'a [f32],
    target: [u32; 2],
    divisor: f32,
    bias: f32,
    edge_mode: EdgeMode,
    preserve_alpha: bool,
}

impl Convolution<'_> {
    fn params(&self) -> convolve_matrix::Params {
        convolve_matrix::Params::new(self.order, self.kernel)
            .and_then(|params| {
                params
                    .with_target(self.target)?
                    .with_divisor(self.divisor)?
                    .with_bias(self.bias)
            })
            .unwrap()
            .with_edge_mode(self.edge_mode)
            .with_preserve_alpha(self.preserve_alpha)
    }

    fn apply(&self, source: &Image) -> Image {
        let [columns, rows] = self.order.map(|length| length as i32);
        let target = IVec2::from(self.target.map(|cell| cell as i32));
        let bias = f64::from(self.bias);
        let input = if self.preserve_alpha {
            source.map(unpremultiply)
        } else {
            source.clone()
        };
        Image::from_fn(source.size, |p| {
            let mut sum = DVec4::ZERO;
            for i in 0..rows {
                for j in 0..columns {
                    let weight = self.kernel[((rows - i - 1) * columns + columns - j - 1) as usize];
                    sum += input.extended(p - target + IVec2::new(j, i), self.edge_mode)
                        * f64::from(weight);
                }
            }
            sum /= f64::from(self.divisor);
            if self.preserve_alpha {
                return premultiply((sum.truncate() + bias).extend(source.at(p).w));
            }
            let alpha = (sum.w + bias).clamp(0.0, 1.0);
            clamp_color((sum.truncate() + bias * alpha).extend(alpha))
        })
    }
}

#[test]
fn matrix_convolution() {
    let family = family!(convolve_matrix);
    let full: Vec<f32> = (0..25)
        .map(|cell| (cell * 7 % 11) as f32 / 10.0 - 0.3)
        .collect();
    for size in SIZES {
        for edge_mode in EDGE_MODES {
            for preserve_alpha in [false, true] {
                let dyadic = Convolution {
                    order: [3, 2],
                    kernel: &[1.0, -2.0, 0.0, 3.0, 0.5, 1.0],
                    target: [2, 0],
                    divisor: 4.0,
                    bias: 0.125,
                    edge_mode,
                    preserve_alpha,
                };
                let largest = Convolution {
                    order: [5, 5],
                    kernel: &full,
                    target: [1, 4],
                    divisor: 4.7,
                    bias: -0.05,
                    ..dyadic
                };
                for (convolution, source, bound) in [
                    (dyadic, Image::dyadic(size, 3), EXACT),
                    (largest, Image::noise(size, 3), ONE_PASS),
                ] {
                    let job = Job::new(&convolution.params(), size).source(&source);
                    family.check(convolution, &job, &convolution.apply(&source), bound);
                }
            }
        }
    }
}

#[test]
fn matrix_convolution_has_the_defaults_of_svg() {
    for (kernel, divisor) in [
        ([1.0, 2.0, 4.0], 7.0),
        ([1.0, -2.0, 1.0], 1.0),
        ([0.1, 0.2, -0.3], 1.0),
    ] {
        let explicit = Convolution {
            order: [3, 1],
            kernel: &kernel,
            target: [1, 0],
            divisor,
            bias: 0.0,
            edge_mode: EdgeMode::Duplicate,
            preserve_alpha: false,
        };
        assert_eq!(
            convolve_matrix::Params::new([3, 1], &kernel).unwrap(),
            explicit.params()
        );
    }
}

#[test]
fn erosion_and_dilation() {
    let family = family!(morphology);
    for size in SIZES {
        // No channel is 0 or 1, so that a wide window does not give the same value everywhere.
        let noise = Image::noise(size, 4);
        let source = Image::from_fn(size, |p| {
            (noise.at(p) * 256.0 + f64::from(1 + (p.x * 37 + p.y * 101) % 700)) / 1024.0
                * f64::from(p != IVec2::ONE)
        });
        for (operator, pick) in [
            (Operator::Erode, DVec4::min as fn(_, _) -> _),
            (Operator::Dilate, DVec4::max),
        ] {
            for radius in [[1, 1], [2, 0], [0, 3], [9, 2], [4, 5], [3, 6]] {
                let [rx, ry] = radius.map(|radius| radius as i32);
                let expected = Image::from_fn(size, |p| {
                    let window =
                        (-ry..=ry).flat_map(|y| (-rx..=rx).map(move |x| p + IVec2::new(x, y)));
                    window.map(|p| source.at(p)).reduce(pick).unwrap()
                });
                let passes = morphology::passes(size, operator, radius).unwrap();
                family.check(
                    (operator, radius),
                    &Job::passes(&passes).source(&source),
                    &expected,
                    EXACT,
                );
            }
        }
    }
}
