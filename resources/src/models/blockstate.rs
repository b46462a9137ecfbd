//! Reads a blockstate file, which says which models the states of one block show.

use voxrt_core::internal::wardrobe::Condition;

use crate::files::json::{self, Value};
use crate::files::{Fault, Name};
use crate::limits::MAX_BLOCKSTATE_TERMS;

pub struct Blockstate {
    pub is_multipart: bool,
    /// The states that meet each condition show one of its variants.
    pub cases: Vec<(Condition, Vec<Variant>)>,
}

/// A model as a blockstate file names it.
pub struct Variant {
    pub model: Name,
    pub placement: Placement,
    pub weight: u16,
}

/// How a model is turned.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Placement {
    /// Quarter turns about x, y and z.
    pub turns: [u8; 3],
    /// Whether its textures stay aligned with the world.
    pub locks_uvs: bool,
}

/// Counts the tests and the variants of a file, so that none can take very long.
struct Reader {
    terms: usize,
    limit: usize,
}

impl Blockstate {
    /// Takes what the file has from the terms that are `left`.
    pub fn read(value: &Value, left: &mut usize) -> Result<Self, Fault> {
        let mut reader = Reader { terms: 0, limit: MAX_BLOCKSTATE_TERMS.min(*left) };
        let variants = json::optional(value, "variants", |value| reader.variant_cases(value))?;
        let parts = json::optional(value, "multipart", |value| reader.part_cases(value))?;
        *left -= reader.terms;
        match (variants, parts) {
            (Some(cases), None) => Ok(Self { is_multipart: false, cases }),
            (variants, Some(mut cases)) => {
                cases.extend(variants.unwrap_or_default());
                Ok(Self { is_multipart: true, cases })
            }
            (None, None) => Err("it has neither `variants` nor `multipart`".into()),
        }
    }
}

type Cases = Result<Vec<(Condition, Vec<Variant>)>, Fault>;

impl Reader {
    fn count_term(&mut self) -> Result<(), Fault> {
        if self.terms == self.limit {
            return Err(format!("it has more than {} tests and models", self.limit));
        }
        self.terms += 1;
        Ok(())
    }

    fn variant_cases(&mut self, variants: &Value) -> Cases {
        let mut cases = Vec::new();
        for (key, value) in json::members(variants)? {
            let within = |fault| format!("\"{key:.80}\": {fault}");
            let mut tests = Vec::new();
            // Before 1.13, the key of a block with no properties was `normal`.
            for test in key.split(',').filter(|test| !["", "normal"].contains(&test.trim())) {
                let sides = test.split_once('=');
                let (property, values) =
                    sides.ok_or_else(|| within("write each test as `name=value`".into()))?;
                tests.push(self.test(property, values)?);
            }
            cases.push((Condition::All(tests), self.variants(value).map_err(within)?));
        }
        Ok(cases)
    }

    fn part_cases(&mut self, parts: &Value) -> Cases {
        let mut cases = Vec::new();
        for part in json::list(parts)? {
            let when = json::optional(part, "when", |when| self.condition(when))?;
            let variants = json::required(part, "apply", |apply| self.variants(apply))?;
            cases.push((when.unwrap_or(Condition::All(Vec::new())), variants));
        }
        Ok(cases)
    }

    fn condition(&mut self, when: &Value) -> Result<Condition, Fault> {
        self.count_term()?;
        let mut tests = Vec::new();
        for (key, value) in json::members(when)? {
            let Value::Array(parts) = value else {
                tests.push(self.test(key, &json::word(value)?)?);
                continue;
            };
            let parts = parts.iter().map(|part| self.condition(part)).collect::<Result<_, _>>()?;
            tests.push(match &*key.to_ascii_lowercase() {
                "or" => Condition::Any(parts),
                "and" => Condition::All(parts),
                _ => return Err(format!("only `OR` and `AND` take a list, and not `{key:.40}`")),
            });
        }
        Ok(Condition::All(tests))
    }

    /// Reads values such as `low|tall` or `!none`.
    fn test(&mut self, property: &str, values: &str) -> Result<Condition, Fault> {
        let clean = |word: &str| word.trim().to_ascii_lowercase();
        let mut terms = Vec::new();
        for term in values.split('|').map(str::trim) {
            self.count_term()?;
            terms.push(Condition::Is {
                property: clean(&property[..property.floor_char_boundary(256)]),
                value: clean(term.strip_prefix('!').unwrap_or(term)),
                is_negated: term.starts_with('!'),
            });
        }
        Ok(if terms.len() == 1 { terms.remove(0) } else { Condition::Any(terms) })
    }

    fn variants(&mut self, value: &Value) -> Result<Vec<Variant>, Fault> {
        let mut variants = Vec::new();
        for variant in json::one_or_more(value) {
            self.count_term()?;
            let turn = |axis| json::optional(variant, axis, json::quarter_turns);
            let turns = [turn("x")?, turn("y")?, turn("z")?].map(Option::unwrap_or_default);
            let locks_uvs = json::optional(variant, "uvlock", json::flag)?.unwrap_or(false);
            let weight =
                json::optional(variant, "weight", |it| json::whole(it, 1, u16::MAX.into()))?;
            variants.push(Variant {
                model: Name::parse(json::required(variant, "model", json::text)?),
                placement: Placement { turns, locks_uvs },
                weight: weight.unwrap_or(1) as u16,
            });
        }
        if variants.is_empty() { Err("it lists no model".into()) } else { Ok(variants) }
    }
}
