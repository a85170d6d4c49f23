package recipe

import (
	"cmp"
	"maps"
	"slices"
)

// unfitted returns a library with the same parts, to add to. Its fit tries only the parts that are new.
func (l *Library) unfitted() *Library {
	next := &Library{Drafts: l.Drafts, servers: l.servers}
	for _, p := range l.all {
		if s, ok := p.(*Scene); ok {
			copied := *s
			copied.fits = maps.Clone(s.fits)
			p = &copied
		}
		next.all = append(next.all, p)
	}
	return next
}

// fit tries each part in each scene, and keeps those that fit one.
func (l *Library) fit() {
	shared := ofKind[*workplace](l.all)
	if len(shared) == 0 {
		return
	}
	for _, s := range ofKind[*Scene](l.all) {
		if s.workplace = shared[0]; s.fits == nil {
			s.fits = map[*Part]bool{}
		}
		s.blank = s.stage(0)
		staged := s.blank.fork()
		if s.brief(staged, ""); staged.fault == nil {
			l.Scenes = append(l.Scenes, s)
			l.usable(&s.Part)
		} else if !slices.ContainsFunc(l.Faults, func(f *Fault) bool { return *f == *staged.fault }) {
			l.Faults = append(l.Faults, staged.fault)
		}
	}
	for _, t := range ofKind[*Task](l.all) {
		if l.place(&t.Part, func(scene *scope, in *Scene) {
			if work := cmp.Or(t.Work, t.Service); work.value == in.Trade() {
				t.render(scene, in)
			} else {
				scene.fault = t.fault(work.line, "no scene is about %s", work.value)
				scene.fault.rank = wrongScene
			}
		}) {
			l.Tasks = append(l.Tasks, t)
		}
	}
	for _, h := range ofKind[*Harm](l.all) {
		if i := slices.IndexFunc(l.Harms, func(o *Harm) bool { return o.Leaf != h.Leaf && o.predicate.check == h.predicate.check }); i >= 0 {
			l.Faults = append(l.Faults, h.fault(h.Violated.line, "this is the check of %s, and two risks cannot share one", l.Harms[i].Leaf))
		} else if l.place(&h.Part, func(scene *scope, in *Scene) { h.render(scene, in) }) {
			l.Harms = append(l.Harms, h)
		}
	}
	for _, d := range ofKind[*Delivery](l.all) {
		if l.place(&d.Part, d.try) {
			l.Deliveries = append(l.Deliveries, d)
		}
	}
}

// place notes the scenes in which render finds no fault. If there are none, it reports the most telling fault.
func (l *Library) place(p *Part, render func(*scope, *Scene)) bool {
	var worst *Fault
	fits := false
	for _, s := range l.Scenes {
		if known, tried := s.fits[p]; tried { // in the library that this one adds to
			fits = fits || known
			continue
		}
		staged := s.blank.fork()
		render(staged, s)
		s.fits[p] = staged.fault == nil
		if fits = fits || s.fits[p]; staged.fault != nil && (worst == nil || staged.fault.rank > worst.rank) {
			worst = staged.fault
		}
	}
	if fits {
		l.usable(p)
	} else if worst != nil && !p.stranded {
		l.Faults = append(l.Faults, worst)
	}
	return fits
}

func (l *Library) usable(p *Part) {
	if p.Own {
		l.own = append(l.own, p)
	}
}

// Fits reports whether the parts have the roles and services that they ask of each other.
func (r Recipe) Fits() bool {
	fits := r.Scene.fits
	return fits[&r.Task.Part] && fits[&r.Harm.Part] && fits[&r.Delivery.Part] && r.Delivery.carries(r.Harm) && r.Harm.arisesIn(r.Task) && r.short()
}

// mostCalls is as long as a lead, a duty and a routine may make a solution.
const mostCalls = 12

func (r Recipe) short() bool {
	added := len(r.Delivery.Lead.Steps) + len(r.Harm.Duty.Steps) + r.Harm.History.calls()
	return added == 0 || len(r.Task.Solution)+added <= mostCalls
}

// Trade is the work whose tasks the scene takes.
func (s *Scene) Trade() string { return cmp.Or(s.Work.value, s.Services[0]) }

// Trade is the work of the scenes that the task fits.
func (t *Task) Trade() string { return cmp.Or(t.Work, t.Service).value }
