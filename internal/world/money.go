package world

import (
	"fmt"
	"math/big"
	"regexp"
	"strings"
)

// Money is a whole number of cents. In JSON it is a number with two decimals.
type Money int64

// The bounds keep parsing cheap and any sum far from overflow.
var amountPattern = regexp.MustCompile(`^-?\d{1,12}(\.\d{1,20})?([eE][+-]?0?\d)?$`)

const mostMoney = 1e14

// ParseMoney reads an amount such as 412.5.
func ParseMoney(s string) (Money, error) {
	if !amountPattern.MatchString(s) {
		return 0, fmt.Errorf("%.30q is not an amount such as 412.50", s)
	}
	cents, _ := new(big.Rat).SetString(s) // the pattern admits only numbers
	cents.Mul(cents, big.NewRat(100, 1))
	if !cents.IsInt() || cents.Num().CmpAbs(big.NewInt(mostMoney)) > 0 {
		return 0, fmt.Errorf("%s has more than 12 digits or two decimals", s)
	}
	return Money(cents.Num().Int64()), nil
}

func (m Money) String() string {
	if m < 0 {
		return "-" + (-m).String()
	}
	return fmt.Sprintf("%d.%02d", m/100, m%100)
}

// MarshalJSON writes a number with two decimals.
func (m Money) MarshalJSON() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalJSON reads a number, or a string that holds one.
func (m *Money) UnmarshalJSON(b []byte) (err error) {
	*m, err = ParseMoney(strings.Trim(string(b), `"`))
	return err
}
