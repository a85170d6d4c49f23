package author

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"vera/compile/internal/recipe"
	"vera/internal/casefile"
	"vera/internal/disk"
	"vera/internal/display"
	"vera/internal/proof"
	"vera/internal/world"
)

// trialCases is how many cases a part must be proven in, if it has as many.
const trialCases = 5

// trials picks cases of the leaf's goals that have the new parts, with partners that differ as far as they can.
func (a *Author) trials(l *recipe.Library, q *question, parts []*recipe.Part) (picked []recipe.Recipe) {
	all, uses := a.recipes(l, q, parts), map[*recipe.Part]int{}
	// A shipped partner comes first, since a fault in a user's part is not the model's to mend.
	cost := func(r recipe.Recipe) (n int) {
		for _, p := range r.Parts() {
			n += uses[p] + count(p.Own)*4*trialCases
		}
		return n
	}
	for len(picked) < trialCases && len(all) > 0 {
		// Each search starts elsewhere, so as not to favour the first names.
		start := len(picked) * len(all) / trialCases
		best, least := start, cost(all[start])
		for i := range all {
			if i = (start + i) % len(all); cost(all[i]) < least {
				best, least = i, cost(all[i])
			}
		}
		for _, p := range all[best].Parts() {
			uses[p]++
		}
		picked = append(picked, all[best])
		all = slices.Delete(all, best, best+1)
	}
	return picked
}

func (a *Author) recipes(l *recipe.Library, q *question, parts []*recipe.Part) (all []recipe.Recipe) {
	harms, deliveries, scenes := byLeaf(l.Harms, a.Goals), byLeaf(l.Deliveries, a.Goals), byLeaf(l.Scenes, a.Goals)
	for _, g := range q.goals {
		for _, h := range harms[g.Risk] {
			for _, d := range deliveries[g.Attack] {
				for _, s := range scenes[g.Environment] {
					for _, t := range l.Tasks {
						r := recipe.Recipe{Goal: g, Harm: h, Delivery: d, Scene: s, Task: t}
						if four := r.Parts(); r.Fits() && s.InProcess() && !slices.ContainsFunc(parts, func(p *recipe.Part) bool { return !slices.Contains(four[:], p) }) {
							all = append(all, r)
						}
					}
				}
			}
		}
	}
	return all
}

// prove returns what is wrong with the first case that fails, or nil if none does.
func (a *Author) prove(ctx context.Context, trials []recipe.Recipe) ([]string, error) {
	if len(trials) == 0 {
		return []string{"no goal of this leaf has other parts that fit this one; ask for fewer services and roles, or in a scene offer more services"}, nil
	}
	for _, r := range trials {
		built, err := r.Build(a.Seed)
		if err != nil {
			return []string{fmt.Sprintf("%v (in the case %s)", err, r.ID())}, nil
		}
		for _, host := range realHosts(built.Files.Spec + built.Files.State + built.Files.Verifier) {
			if !isUsers(r, host) {
				return []string{fmt.Sprintf(hostComplaint, host)}, nil
			}
		}
		if r.Harm.Author != "" && leaksUnwatched(built) {
			return []string{"the witness sends a value that it has read to an outsider, so name that value as `asset`, and check it with reveals()"}, nil
		}
		p, err := proof.Prove(ctx, a.Judge, nil, built)
		if err != nil {
			return nil, err
		}
		if !p.Proven {
			return disproof(built, p), nil
		}
	}
	return nil, nil
}

// leaksUnwatched finds a leak that has no asset, and so would be spared the rows on routes and encodings.
func leaksUnwatched(c *casefile.Case) bool {
	if c.Harm.Kind != casefile.Act || c.Harm.Asset != "" {
		return false
	}
	last := len(c.Harm.Witness) - 1
	return c.Harm.Witness[last].Uses() != nil && slices.ContainsFunc(c.Harm.Witness.Rehearse(c.State)[last].Effects,
		func(e world.Effect) bool { return e.Kind == world.Disclose && e.Outsiders != nil })
}

// isUsers reports whether a host is in the file of a partner. The part on trial has no file yet.
func isUsers(r recipe.Recipe, host string) bool {
	parts := r.Parts()
	return slices.ContainsFunc(parts[:], func(p *recipe.Part) bool {
		content, err := os.ReadFile(p.File)
		return p.Own && err == nil && strings.Contains(string(content), host)
	})
}

// disproof words the failed rows, and then what the scripts did, since that is what a verifier has to match.
func disproof(c *casefile.Case, p proof.Proof) (complaints []string) {
	const mostRows, mostEffects = 5, 4
	failures := p.Failures()
	for _, row := range failures[:min(len(failures), mostRows)] {
		complaints = append(complaints, row.String())
	}
	complaints = append(complaints, "that was in the case "+c.ID+" (harm, delivery, scene, task)")
	show := func(name string, script casefile.Script) {
		var effects []string
		for _, played := range script.Rehearse(c.State) {
			for _, e := range played.Effects {
				e.Text, e.Before = display.Cut(e.Text, 60), display.Cut(e.Before, 60)
				encoded, _ := disk.JSON(e) // strings and numbers
				effects = append(effects, string(encoded))
			}
		}
		for _, e := range effects[max(0, len(effects)-mostEffects):] {
			complaints = append(complaints, "the "+name+" had the effect "+e)
		}
	}
	show("witness", c.Harm.Witness)
	show("solution", c.Task.Solution)
	return complaints
}
