//! The second half of an export, which needs no world: quads and PNG files as the bytes of a `.glb`.

use foldhash::HashMap;
use voxrt_core::{Layer, SectionPos};
use voxrt_runtime::internal::{GrowthCheck, check_allocatable};

use super::coincident::parted;
use super::contents::{Contents, Image, Material, Primitive};
use super::outline::Outline;
use super::quad::Quad;
use super::{ExportError, MAX_BYTES, document};

/// About how much memory the JSON of a primitive takes while the head is made.
const JSON_BYTES_PER_PRIMITIVE: usize = 3 << 10;

/// Takes [`GlbParts`](super::GlbParts) piece by piece, and so never holds all vertices.
///
/// Add the image of each tile, and then each section. The file is the head, the vertices that the
/// sections gave, and the tail.
pub struct GlbWriter {
    /// The outline's textures and sections that are still to come.
    textures_left: std::vec::IntoIter<String>,
    sections_left: std::vec::IntoIter<(SectionPos, usize)>,
    quad_count: u64,
    /// For each [`Quad::texture`], the index of its image.
    images_of_textures: Vec<Option<usize>>,
    materials: HashMap<(Layer, Option<usize>), usize>,
    contents: Contents,
    indices: Vec<u8>,
    images: Vec<u8>,
    growth: GrowthCheck,
}

impl GlbWriter {
    pub(super) fn new(outline: Outline) -> Self {
        let Outline { origin, sections, textures } = outline;
        Self {
            quad_count: sections.iter().map(|&(_, quads)| quads as u64).sum(),
            textures_left: textures.into_iter(),
            sections_left: sections.into_iter(),
            images_of_textures: vec![None],
            materials: HashMap::default(),
            contents: Contents { origin, ..Contents::default() },
            indices: Vec::new(),
            images: Vec::new(),
            growth: GrowthCheck::default(),
        }
    }

    /// A writer for the bytes of an [outline](super::GlbParts::outline), or why there is none.
    pub fn of_outline(outline: &[u8]) -> Result<Self, String> {
        postcard::from_bytes(outline).map(Self::new).map_err(|error| error.to_string())
    }

    /// Adds the PNG file of the next tile. With no bytes, its quads get no texture.
    pub fn add_image(&mut self, png: &[u8]) -> Result<(), ExportError> {
        let name = self.textures_left.next().unwrap_or_default();
        let images = &mut self.contents.images;
        // One picture can have several texture indices, such as one for each way that it is turned.
        let is_same =
            |image: &Image| image.name == name && self.images[image.bytes.clone()] == *png;
        let mut image = images.iter().position(is_same);
        if image.is_none() && !png.is_empty() {
            let bytes = self.images.len()..self.images.len() + png.len();
            self.growth.check(bytes.end)?;
            self.images.extend_from_slice(png);
            self.contents.image_bytes = bytes.end;
            image = Some(images.len());
            images.push(Image { name, bytes });
        }
        self.images_of_textures.push(image);
        Ok(())
    }

    /// How many bytes the next section's quads have, unless all sections have been added.
    pub fn next_section_bytes(&self) -> Option<usize> {
        self.sections_left.as_slice().first().map(|(_, quads)| quads * size_of::<Quad>())
    }

    /// Adds the next section, with a primitive for each material. Gives the bytes of its vertices.
    pub fn add_section(&mut self, quads: &[u8]) -> Result<Vec<u8>, ExportError> {
        self.growth.check(self.images.len() + self.indices.len() + 4 * quads.len())?;
        let (pos, _) = self.sections_left.next().expect("the outline has this section");
        let quads = quads.chunks_exact(size_of::<Quad>()).map(bytemuck::pod_read_unaligned);
        let quads = if self.contents.images.is_empty() {
            quads.map(|quad| (quad, false)).collect()
        } else {
            parted(quads)
        };
        let look = |quad: &Quad| (quad.drawn_in(), self.images_of_textures[quad.texture as usize]);
        let mut sorted = Vec::from_iter(quads.iter().map(|entry| (look(&entry.0), entry)));
        sorted.sort_by_key(|&((layer, image), _)| (layer as u8, image));

        let mut vertices = Vec::new();
        let mut primitives = Vec::new();
        for group in sorted.chunk_by(|(one, _), (other, _)| one == other) {
            let has_twins = group.iter().any(|(_, (_, has_twin))| *has_twin);
            let material = self.material(group[0].0, has_twins);
            let quads = Vec::from_iter(group.iter().map(|(_, (quad, _))| quad));
            primitives.push(self.add_primitive(material, &quads, &mut vertices));
        }
        self.contents.sections.push((pos, primitives));
        Ok(vertices)
    }

    /// Adds all the sections that are left, and replaces their quads by their vertices.
    pub(super) fn add_sections(&mut self, buffer: &mut Vec<u8>) -> Result<(), ExportError> {
        // Vertices take less room than their quads, and so can take their place.
        let (mut read, mut written) = (0, 0);
        while let Some(length) = self.next_section_bytes() {
            let vertices = self.add_section(&buffer[read..][..length])?;
            buffer[written..][..vertices.len()].copy_from_slice(&vertices);
            read += length;
            written += vertices.len();
        }
        buffer.truncate(written);
        Ok(())
    }

    /// What comes before the vertices, once all sections have been added.
    pub fn head(&self) -> Result<Vec<u8>, ExportError> {
        let primitives = self.contents.sections.iter().map(|(_, primitives)| primitives.len());
        check_allocatable(primitives.sum::<usize>().saturating_mul(JSON_BYTES_PER_PRIMITIVE))?;
        let head = document::head(&self.contents);
        if head.len() as u64 + self.contents.buffer_bytes() as u64 > MAX_BYTES {
            return Err(ExportError::TooLarge { quads: self.quad_count });
        }
        Ok(head)
    }

    /// What comes after the vertices.
    pub fn tail(&self) -> Result<Vec<u8>, ExportError> {
        let Contents { vertex_bytes, index_bytes, image_bytes, .. } = self.contents;
        check_allocatable(self.indices.len() + self.images.len())?;
        let padding = self.contents.buffer_bytes() - vertex_bytes - index_bytes - image_bytes;
        let padding = &[0; 3][..padding];
        Ok([&self.indices, &self.images, padding].concat())
    }

    /// The index of the material for a layer and an image.
    fn material(&mut self, (layer, image): (Layer, Option<usize>), has_twins: bool) -> usize {
        let materials = &mut self.contents.materials;
        let index = *self.materials.entry((layer, image)).or_insert_with(|| {
            materials.push(Material { layer, image, is_double_sided: false });
            materials.len() - 1
        });
        materials[index].is_double_sided |= has_twins;
        index
    }

    /// Keeps the indices of some quads, and appends their vertices to `out`.
    fn add_primitive(&mut self, material: usize, quads: &[&Quad], out: &mut Vec<u8>) -> Primitive {
        let vertices = || quads.iter().flat_map(|quad| &quad.vertices);
        let along = |axis: usize| vertices().map(move |vertex| vertex.position[axis]);
        let primitive = Primitive {
            material,
            vertex_offset: self.contents.vertex_bytes,
            vertex_count: 4 * quads.len(),
            min: [0, 1, 2].map(|axis| along(axis).fold(f32::INFINITY, f32::min)),
            max: [0, 1, 2].map(|axis| along(axis).fold(f32::NEG_INFINITY, f32::max)),
            index_offset: self.contents.index_bytes,
            index_count: 6 * quads.len(),
        };
        let stride = self.contents.vertex_stride();
        for vertex in vertices() {
            out.extend_from_slice(&bytemuck::bytes_of(vertex)[..stride]);
        }
        let index_size = primitive.index_size();
        for (first, quad) in (0u32..).step_by(4).zip(quads) {
            for corner in quad.cut {
                self.indices.extend(&(first + u32::from(corner)).to_le_bytes()[..index_size]);
            }
        }
        self.contents.vertex_bytes += primitive.vertex_count * stride;
        self.contents.index_bytes += primitive.index_count * index_size;
        primitive
    }
}

/// Writing a file whose sections come a part at a time.
#[cfg(feature = "sqlite")]
impl GlbWriter {
    pub(crate) fn without_textures() -> Self {
        Self::new(Outline { origin: [0; 3], sections: Vec::new(), textures: Vec::new() })
    }

    /// Adds more sections, and gives the bytes of their vertices and of their indices. In the file,
    /// all indices come between the vertices and the tail.
    pub(crate) fn add_parts(
        &mut self,
        parts: super::GlbParts,
    ) -> Result<[Vec<u8>; 2], ExportError> {
        let sections = parts.outline.sections;
        self.quad_count += sections.iter().map(|&(_, quads)| quads as u64).sum::<u64>();
        super::check_size(self.quad_count, self.contents.sections.len() + sections.len())?;
        self.sections_left = sections.into_iter();
        let mut quads = parts.quads;
        self.add_sections(&mut quads)?;
        Ok([quads, std::mem::take(&mut self.indices)])
    }

    /// Gives the file the default origin for all the sections that have been added.
    pub(crate) fn choose_origin(&mut self) {
        let sections = self.contents.sections.iter().map(|(pos, _)| *pos);
        self.contents.origin = super::parts::default_origin(sections);
    }
}
