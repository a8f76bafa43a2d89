//! The link between a value and its saved form.

use base::Result;
use serde::{Serialize, de::DeserializeOwned};

/// A value that a project can hold.
pub trait Saveable: Sized {
    /// What is written.
    type Form: Serialize + DeserializeOwned;

    /// The value as it is saved.
    fn to_form(&self) -> Self::Form;

    /// The value again. Fails for a form that no value has.
    fn from_form(form: Self::Form) -> Result<Self>;
}

/// The saved form of a `T`.
pub type Form<T> = <T as Saveable>::Form;

macro_rules! saved_as_they_are {
    ($($plain:ty),*) => {$(
        impl Saveable for $plain {
            type Form = Self;

            fn to_form(&self) -> Self {
                self.clone()
            }

            fn from_form(form: Self) -> Result<Self> {
                Ok(form)
            }
        }
    )*};
}

saved_as_they_are!(
    bool,
    u32,
    u64,
    usize,
    f32,
    f64,
    String,
    [f64; 2],
    [Option<f64>; 3],
    [Option<f64>; 4],
    std::ops::Range<usize>
);

impl<T: Saveable> Saveable for Option<T> {
    type Form = Option<Form<T>>;

    fn to_form(&self) -> Self::Form {
        self.as_ref().map(T::to_form)
    }

    fn from_form(form: Self::Form) -> Result<Self> {
        form.map(T::from_form).transpose()
    }
}

impl<T: Saveable> Saveable for Vec<T> {
    type Form = Vec<Form<T>>;

    fn to_form(&self) -> Self::Form {
        self.iter().map(T::to_form).collect()
    }

    fn from_form(form: Self::Form) -> Result<Self> {
        form.into_iter().map(T::from_form).collect()
    }
}

impl<A: Saveable, B: Saveable> Saveable for (A, B) {
    type Form = (Form<A>, Form<B>);

    fn to_form(&self) -> Self::Form {
        (self.0.to_form(), self.1.to_form())
    }

    fn from_form((a, b): Self::Form) -> Result<Self> {
        Ok((A::from_form(a)?, B::from_form(b)?))
    }
}

/// Declares the form of a struct, field by field. If the struct changes and its form does not, the build fails.
macro_rules! saved_struct {
    ($(#[$outer:meta])* $live:ty as $form:ident { $($(#[$inner:meta])* $field:ident: $kind:ty),* $(,)? }) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        $(#[$outer])*
        pub struct $form {
            $($(#[$inner])* $field: $crate::saved::Form<$kind>),*
        }

        impl $crate::saved::Saveable for $live {
            type Form = $form;

            fn to_form(&self) -> $form {
                $form { $($field: <$kind as $crate::saved::Saveable>::to_form(&self.$field)),* }
            }

            fn from_form(form: $form) -> base::Result<Self> {
                Ok(Self { $($field: <$kind as $crate::saved::Saveable>::from_form(form.$field)?),* })
            }
        }
    };
}

/// The same for settings, where a field that was not saved takes its default.
macro_rules! saved_settings {
    ($live:ty as $form:ident $fields:tt) => {
        $crate::saved::saved_struct! { #[serde(default)] $live as $form $fields }

        impl Default for $form {
            fn default() -> Self {
                $crate::saved::Saveable::to_form(&<$live>::default())
            }
        }
    };
}

/// Declares the form of an enum. A variant's values are listed with names, as in `Unit(column: usize, symbol: String)`.
macro_rules! saved_enum {
    ($live:ty as $form:ident { $($variant:ident $(($($value:ident: $kind:ty),*))?),* $(,)? }) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum $form {
            $($variant $(($($crate::saved::Form<$kind>),*))?),*
        }

        impl $crate::saved::Saveable for $live {
            type Form = $form;

            fn to_form(&self) -> $form {
                match self {
                    $(Self::$variant $(($($value),*))? => $form::$variant $(($(<$kind as $crate::saved::Saveable>::to_form($value)),*))?),*
                }
            }

            fn from_form(form: $form) -> base::Result<Self> {
                Ok(match form {
                    $($form::$variant $(($($value),*))? => Self::$variant $(($(<$kind as $crate::saved::Saveable>::from_form($value)?),*))?),*
                })
            }
        }
    };
}

pub(crate) use {saved_enum, saved_settings, saved_struct};
