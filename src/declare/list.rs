/// Lets a wrapper of a `Vec` be read as a slice, and iterated. The brackets hold its parameters.
macro_rules! list_traits {
    ([$($generics:tt)*] $name:ty, $item:ty) => {
        impl<$($generics)*> ::std::ops::Deref for $name {
            type Target = [$item];

            fn deref(&self) -> &[$item] {
                &self.0
            }
        }

        impl<$($generics)*> IntoIterator for $name {
            type Item = $item;
            type IntoIter = ::std::vec::IntoIter<$item>;

            fn into_iter(self) -> Self::IntoIter {
                self.0.into_iter()
            }
        }

        impl<'a, $($generics)*> IntoIterator for &'a $name {
            type Item = &'a $item;
            type IntoIter = ::std::slice::Iter<'a, $item>;

            fn into_iter(self) -> Self::IntoIter {
                self.0.iter()
            }
        }
    };
}
pub(crate) use list_traits;
