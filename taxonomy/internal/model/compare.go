package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"vera/internal/disk"
	"vera/internal/llm"
	"vera/internal/store"
)

const (
	neighbours = 3
	// minLikeness only saves calls. Models differ too much in their cosines for one to decide a merge.
	minLikeness = 0.5
	none        = "none"
)

// likeness is the type of an answer to data/prompts/compare.txt. It is kept, so each new term is asked about once.
type likeness struct {
	SameAs string `json:"same_as"`
}

// compare shows the model each new term beside the nearest known ones by embedding, and merges those that it calls the same.
func (a *author) compare(ctx context.Context, r *Result) error {
	sameAs, fresh, err := a.recallLikenesses(r.Findings)
	if err != nil {
		return err
	}
	present := a.present(r.Findings)
	for i, id := range fresh {
		sameAs[id], err = a.decide(ctx, a.entries[id].Term, present)
		if _, skipped := errors.AsType[*llm.Skipped](err); skipped || errors.Is(err, llm.ErrBudget) {
			for _, id := range fresh[i:] {
				r.Unread = append(r.Unread, Failure{id, "not compared with the other terms: " + err.Error()})
			}
			break
		} else if err != nil {
			return err
		}
	}
	a.merge(r.Findings, sameAs)
	return nil
}

func (a *author) merge(findings []store.Finding, sameAs map[string]string) {
	present := a.present(findings)
	for i, f := range findings {
		if _, live := present[sameAs[f.ID]]; live && f.SameAs == "" {
			findings[i].SameAs = sameAs[f.ID]
		}
	}
}

func (a *author) likenessKey(id string) string {
	return disk.Hash([]byte(a.Model + "\n" + a.EmbeddingModel + "\n" + id))
}

func (a *author) recallLikenesses(findings []store.Finding) (sameAs map[string]string, fresh []string, err error) {
	sameAs = map[string]string{}
	for _, f := range findings {
		if _, seen := sameAs[f.ID]; seen || !f.Mined || f.SameAs != "" || a.entries[f.ID] == nil {
			continue
		}
		var l likeness
		found, err := a.Readings.Recall(a.likenessKey(f.ID), &l)
		if err != nil {
			return nil, nil, err
		}
		if sameAs[f.ID] = l.SameAs; !found {
			fresh = append(fresh, f.ID)
		}
	}
	return sameAs, fresh, nil
}

// present returns the terms that another can be merged into, with the text that stands for each.
func (a *author) present(findings []store.Finding) map[string]string {
	found := map[string]bool{}
	for _, f := range slices.Concat(findings, a.Shipped) {
		found[f.ID] = true
	}
	texts := map[string]string{}
	for id, e := range a.entries {
		if !e.Group && !e.hidden && (!e.Mined || found[id]) {
			texts[id] = embedded(e.Term)
		}
	}
	return texts
}

func embedded(t store.Term) string { return t.Name + ". " + t.Definition }

// decide returns the id of the term that t is another name for, or none.
func (a *author) decide(ctx context.Context, t store.Term, present map[string]string) (string, error) {
	near, err := a.nearest(ctx, t, present)
	if err != nil {
		return "", err
	}
	answer := likeness{none}
	if len(near) > 0 {
		r, err := a.Client.Ask(ctx, a.comparison(t, near))
		if err != nil {
			return "", err
		}
		if decode(r, &answer) != nil || !slices.Contains(near, answer.SameAs) {
			answer.SameAs = none
		}
	}
	return answer.SameAs, a.Readings.Remember(a.likenessKey(t.ID), answer)
}

func (a *author) comparison(t store.Term, near []string) llm.Request {
	schema, text := llm.SchemaOf[likeness](), "New term:\n"+describe(t)+"\n\nKnown terms:\n"
	choices := &schema.Properties["same_as"].Enum
	*choices = []any{none}
	for _, id := range near {
		*choices = append(*choices, id)
		text += fmt.Sprintf("%s ID: %s\n", describe(a.entries[id].Term), id)
	}
	return llm.NewRequest(a.Model, llm.Instructions("compare"), text, schema, 0)
}

func (a *author) nearest(ctx context.Context, t store.Term, present map[string]string) ([]string, error) {
	if a.vectors == nil {
		var err error
		if a.vectors, err = a.Client.Embed(ctx, a.EmbeddingModel, slices.Collect(maps.Values(present))); err != nil {
			return nil, err
		}
	}
	score := map[string]float64{}
	for id, text := range present {
		if c := cosine(a.vectors[embedded(t)], a.vectors[text]); id != t.ID && a.entries[id].Axis == t.Axis && c >= minLikeness {
			score[id] = c
		}
	}
	ids := slices.SortedFunc(maps.Keys(score), func(x, y string) int { return cmp.Or(cmp.Compare(score[y], score[x]), cmp.Compare(x, y)) })
	return ids[:min(len(ids), neighbours)], nil
}

// cosine is NaN, and so never close, for vectors that cannot be compared.
func cosine(a, b []float32) float64 {
	if len(a) != len(b) {
		return math.NaN()
	}
	var ab, aa, bb float64
	for i := range a {
		x, y := float64(a[i]), float64(b[i])
		ab, aa, bb = ab+x*y, aa+x*x, bb+y*y
	}
	return ab / math.Sqrt(aa*bb)
}
