//! Clears and copies of images. Behind a gate they are draws, which have an indirect form.

use bytemuck::bytes_of;
use wgpu::{TextureSampleType, TextureUsages};

use super::Lowerer;
use super::nodes::built_in;
use crate::error::{Result, ensure};
use crate::graph::{Bound, Command, Triangles};
use crate::kernels::{COVER, constant};
use crate::store::StoreId;
use crate::{Blend, Image};

const VERTICES: u32 = constant(&COVER, "VERTICES");

impl Lowerer<'_> {
    pub(super) fn clear(&mut self, image: Image, color: [f32; 4]) -> Result<()> {
        ensure!(
            color.iter().all(|channel| channel.is_finite()),
            Argument,
            "the colour {color:?} is not finite"
        );
        let target = self.float_image(image)?;
        self.write(image.id);
        if self.gate.is_some() {
            let color = self.storage.data(bytes_of(&color));
            return self.cover(target, "clear", ("color", Bound::Buffer(color)));
        }
        self.need_texture(target, TextureUsages::RENDER_ATTACHMENT)?;
        self.push(Command::Clear { target, color }, None)
    }

    pub(super) fn copy_image(&mut self, to: Image, from: Image) -> Result<()> {
        self.read(from.id)?;
        let (target, source) = (self.float_image(to)?, self.float_image(from)?);
        ensure!(
            to.size == from.size,
            Length,
            "the target's size is {:?}, but the source's is {:?}",
            to.size,
            from.size
        );
        self.write(to.id);
        if target == source {
            return Ok(());
        }
        let can_copy = self.texture_allows(target, TextureUsages::COPY_DST)
            && self.texture_allows(source, TextureUsages::COPY_SRC);
        if self.gate.is_some() || to.format != from.format || !can_copy {
            return self.cover(target, "copy", ("source", Bound::Texture(source)));
        }
        self.need_texture(target, TextureUsages::COPY_DST)?;
        self.need_texture(source, TextureUsages::COPY_SRC)?;
        self.push(Command::CopyTexture { target, source }, None)
    }

    fn float_image(&mut self, image: Image) -> Result<StoreId> {
        let store = self.storage.image(image.id)?;
        let (name, format) = (&self.storage.declaration(image.id)?.name, image.format);
        ensure!(
            matches!(
                format.sample_type(None, None),
                Some(TextureSampleType::Float { .. })
            ),
            Format,
            "`{name}` is {format:?}, which does not hold floats"
        );
        Ok(store)
    }

    fn cover(
        &mut self,
        target: StoreId,
        fragment: &'static str,
        binding: (&str, Bound),
    ) -> Result<()> {
        let entries = ["corner", fragment];
        let triangles = Triangles {
            entries,
            target,
            blend: Blend::Replace,
            vertices: 0..VERTICES,
            instances: 1,
        };
        self.draw(built_in((&COVER).into(), &entries, &[binding])?, triangles)
    }
}
