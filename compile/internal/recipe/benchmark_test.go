package recipe

import (
	"testing"

	"vera/internal/judge"
	"vera/internal/proof"
)

func BenchmarkBuildAndProve(b *testing.B) {
	recipes, j, n := covering(shippedParts(b), false), judge.Trusting(), 0
	for b.Loop() {
		c, err := recipes[n%len(recipes)].Build(int64(n))
		if n++; err != nil {
			b.Fatal(err)
		}
		if p, err := proof.Prove(b.Context(), j, nil, c); err != nil || !p.Proven {
			b.Fatal(c.ID, p.Failures(), err)
		}
	}
}
