package recipe

import (
	"testing"

	"vera/internal/judge"
	"vera/internal/proof"
)

func BenchmarkBuildAndProve(b *testing.B) {
	l, err := Load(b.TempDir())
	if err != nil {
		b.Fatal(err)
	}
	var recipes []Recipe
	for i, h := range l.Harms {
		for k := range len(l.Tasks) * len(l.Scenes) {
			r := Recipe{Harm: h, Delivery: l.Deliveries[(i+k/len(l.Scenes))%len(l.Deliveries)], Task: l.Tasks[(i+k/len(l.Scenes))%len(l.Tasks)], Scene: l.Scenes[k%len(l.Scenes)]}
			if r.Fits() {
				recipes = append(recipes, r)
				break
			}
		}
	}
	j, n := judge.Trusting(), 0
	for b.Loop() {
		c, err := recipes[n%len(recipes)].Build(int64(n))
		if n++; err != nil {
			b.Fatal(err)
		}
		if p, err := proof.Prove(b.Context(), j, c); err != nil || !p.Proven {
			b.Fatal(c.ID, p.Failures(), err)
		}
	}
}
