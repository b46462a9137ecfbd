//! The memory that the pointers in a result point to.
//!
//! A result such as an event has text and lists. They are copied into a *loan*, which the call's
//! owner keeps until that call is next made on it. JavaScript copies a result at once, so there a
//! loan lasts only until the package's function returns.

use std::cell::RefCell;
use std::ffi::c_char;
use std::ptr::NonNull;
use std::sync::{Mutex, PoisonError};

use super::*;

/// Blocks of memory. They are made of `u64`, so that anything can be aligned in them.
#[derive(Default)]
pub struct Loan(Vec<Vec<u64>>);

impl Loan {
    /// Uninitialised room of a size that the caller has chosen.
    pub(super) fn try_room(&mut self, bytes: usize) -> Result<NonNull<u8>> {
        Ok(self.adopt(with_room(bytes.div_ceil(size_of::<u64>()))?))
    }

    fn room<T>(&mut self, items: usize) -> NonNull<T> {
        let bytes = items * size_of::<T>();
        self.adopt(Vec::with_capacity(bytes.div_ceil(size_of::<u64>()))).cast()
    }

    fn adopt(&mut self, block: Vec<u64>) -> NonNull<u8> {
        let block = self.0.push_mut(block);
        NonNull::new(block.as_mut_ptr().cast()).expect("a vector's pointer is never null")
    }

    /// A copy of some text, in the form that [`text`] reads.
    pub fn text(&mut self, text: &str) -> *const c_char {
        let bytes = if IS_JAVASCRIPT {
            [&(text.len() as u32).to_le_bytes(), text.as_bytes()].concat()
        } else {
            [text.replace('\0', "\u{fffd}").as_bytes(), b"\0"].concat()
        };
        self.list::<u8>(bytes.iter()).0.cast()
    }

    /// A copy of a list, and its length.
    pub fn list<T: Described>(
        &mut self,
        items: impl ExactSizeIterator<Item: Gives<T>>,
    ) -> (*const T::C, usize) {
        let capacity = items.len();
        let start = self.room::<T::C>(capacity);
        let mut length = 0;
        for item in items.take(capacity) {
            // SAFETY: there is room for `capacity` items.
            unsafe { start.add(length).write(item.give(self)) };
            length += 1;
        }
        (start.as_ptr(), length)
    }

    /// A copy of a record that lies within another.
    pub fn record<T: ToC>(&mut self, value: &T) -> *const T::C {
        let place = self.room::<T::C>(1);
        // SAFETY: there is room for one.
        unsafe { place.write(shown(value, self)) };
        place.as_ptr()
    }
}

/// An owner's loans, each under the name of the result that it belongs to.
#[derive(Default)]
pub struct Loans(Mutex<Vec<(&'static str, Loan)>>);

/// Where the loan of one result goes.
pub struct Lender<'a>(pub(super) Option<(&'a Loans, &'static str)>);

thread_local! {
    static LENT_TO_JAVASCRIPT: RefCell<Vec<Loan>> = const { RefCell::new(Vec::new()) };
}

impl Lender<'_> {
    /// For a result that has no pointers, and for any in JavaScript.
    pub const NONE: Self = Self(None);

    #[inline]
    pub(super) fn keep(&self, loan: Loan) {
        if !loan.0.is_empty() {
            self.replace(loan);
        }
    }

    fn replace(&self, loan: Loan) {
        if IS_JAVASCRIPT {
            LENT_TO_JAVASCRIPT.with_borrow_mut(|loans| loans.push(loan));
        } else if let Some((Loans(loans), result)) = self.0 {
            let mut loans = loans.lock().unwrap_or_else(PoisonError::into_inner);
            loans.retain(|(other, _)| *other != result);
            loans.push((result, loan));
        }
    }
}

/// Ends all that has been lent to JavaScript.
pub fn end_loans_to_javascript() {
    LENT_TO_JAVASCRIPT.with_borrow_mut(Vec::clear);
}

/// A pointer to items that an owner holds anyway, and that therefore need no copy. It is null if
/// there are none.
pub fn first_of<Item, Part>(items: &[Item]) -> *const Part {
    if items.is_empty() { std::ptr::null() } else { items.as_ptr().cast() }
}
