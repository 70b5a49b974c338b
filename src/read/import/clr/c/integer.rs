//! Integer arithmetic with C's types, so that `~0U >> 1` is what a compiler makes of it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read::import) struct IntegerType {
    pub bits: u32,
    pub signed: bool,
}

impl IntegerType {
    pub const INT: Self = Self { bits: 32, signed: true };
    pub const LONG: Self = Self { bits: 64, signed: true };

    /// Converts as a cast does: by dropping the upper bits.
    pub fn wrap(self, value: i128) -> CInteger {
        let spare = i128::BITS - self.bits;
        let value = match self.signed {
            true => value << spare >> spare,
            false => value & ((1 << self.bits) - 1),
        };
        CInteger { value, of: if self.bits < Self::INT.bits { Self::INT } else { self } }
    }

    /// The type that C computes in: the wider one, or else the unsigned one.
    pub fn common(self, other: Self) -> Self {
        std::cmp::max_by_key(self, other, |of| (of.bits, !of.signed))
    }
}

#[derive(Clone, Copy, Debug)]
pub(in crate::read::import) struct CInteger {
    pub value: i128,
    pub of: IntegerType,
}

impl CInteger {
    /// The result of a unary operator, which is one of `-`, `+`, `~` and `!`.
    pub fn unary(self, operator: &str) -> Self {
        match operator {
            "-" => self.of.wrap(-self.value),
            "~" => self.of.wrap(!self.value),
            "!" => IntegerType::INT.wrap((self.value == 0).into()),
            _ => self,
        }
    }

    /// `None` where C defines no result: a division by zero, or a shift past the type's width.
    pub fn binary(self, operator: &str, other: Self) -> Option<Self> {
        let of = self.of.common(other.of);
        let (left, right) = (of.wrap(self.value).value, of.wrap(other.value).value);
        let shift = || u32::try_from(other.value).ok().filter(|&shift| shift < self.of.bits);
        let truth = |holds: bool| IntegerType::INT.wrap(holds.into());
        Some(match operator {
            "*" => of.wrap(left.wrapping_mul(right)),
            "/" => of.wrap(left.checked_div(right)?),
            "%" => of.wrap(left.checked_rem(right)?),
            "+" => of.wrap(left + right),
            "-" => of.wrap(left - right),
            "<<" => self.of.wrap(self.value << shift()?),
            ">>" => self.of.wrap(self.value >> shift()?),
            "<" => truth(left < right),
            ">" => truth(left > right),
            "<=" => truth(left <= right),
            ">=" => truth(left >= right),
            "==" => truth(left == right),
            "!=" => truth(left != right),
            "&" => of.wrap(left & right),
            "^" => of.wrap(left ^ right),
            "|" => of.wrap(left | right),
            "&&" => truth(left != 0 && right != 0),
            "||" => truth(left != 0 || right != 0),
            _ => return None,
        })
    }
}

/// How tightly a binary operator binds.
pub(super) fn precedence(operator: &str) -> Option<u8> {
    Some(match operator {
        "||" => 0,
        "&&" => 1,
        "|" => 2,
        "^" => 3,
        "&" => 4,
        "==" | "!=" => 5,
        "<" | ">" | "<=" | ">=" => 6,
        "<<" | ">>" => 7,
        "+" | "-" => 8,
        "*" | "/" | "%" => 9,
        _ => return None,
    })
}
