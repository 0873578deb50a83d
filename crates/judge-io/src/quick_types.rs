//! Lets generic code read and print integers, and print text, in a quicker way than other types.
//!
//! `Any` could do this without `unsafe`, but only for `'static` types, and a line may hold borrowed
//! ones. The compiler keeps only each type's own branch.

#![allow(unsafe_code)]

use std::any::TypeId;
use std::marker::PhantomData;
use std::mem::{transmute, transmute_copy};

macro_rules! conversions {
    ($($integer:ty)*) => {
        /// `None` unless `T` is an integer type that holds `value`.
        #[inline(always)]
        pub fn from_i64<T>(value: i64) -> Option<T> {
            let id = type_id::<T>();
            $(if id == TypeId::of::<$integer>() {
                // SAFETY: `T` is this very type.
                return Some(unsafe { transmute_copy(&<$integer>::try_from(value).ok()?) });
            })*
            None
        }

        /// `None` unless `T` is an integer type or a reference to one, and `value` fits.
        #[inline(always)]
        pub fn to_i128<T: ?Sized>(value: &T) -> Option<i128> {
            let (id, value) = (type_id::<T>(), value as *const T);
            $(if id == TypeId::of::<$integer>() {
                // SAFETY: `T` is this very type.
                return unsafe { *value.cast::<$integer>() }.try_into().ok();
            } else if id == TypeId::of::<&$integer>() {
                // SAFETY: `T` is this type but for its lifetime, and the reference is used at once.
                return unsafe { **value.cast::<&$integer>() }.try_into().ok();
            })*
            None
        }
    };
}

conversions!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

/// `None` unless `T` is `&str`, `&String` or `String`.
#[inline(always)]
pub fn to_str<T: ?Sized>(value: &T) -> Option<&str> {
    let (id, value) = (type_id::<T>(), value as *const T);
    // SAFETY: In each case, `T` is that type but for its lifetime, which outlasts the borrow of `value`.
    unsafe {
        if id == TypeId::of::<&str>() {
            Some(*value.cast::<&str>())
        } else if id == TypeId::of::<&String>() {
            Some(*value.cast::<&String>())
        } else {
            (id == TypeId::of::<String>()).then(|| &**value.cast::<String>())
        }
    }
}

/// The id of `T`, as if every lifetime in it were `'static`.
#[inline(always)]
fn type_id<T: ?Sized>() -> TypeId {
    trait Marker {
        fn id(&self) -> TypeId
        where
            Self: 'static;
    }

    impl<T: ?Sized> Marker for PhantomData<T> {
        #[inline(always)]
        fn id(&self) -> TypeId
        where
            Self: 'static,
        {
            TypeId::of::<T>()
        }
    }

    // SAFETY: Only a lifetime changes, and the marker holds nothing that could outlive it.
    unsafe { transmute::<&dyn Marker, &(dyn Marker + 'static)>(&PhantomData::<T>) }.id()
}
