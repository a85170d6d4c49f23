package author

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"vera/compile/internal/recipe"
	"vera/internal/tree"
)

// verdict has the library with the new parts in it, or else what is wrong with them.
type verdict struct {
	library    *recipe.Library
	sources    []recipe.Source
	complaints []string
}

// examine puts a reply through the gate and the proof. An error means that the proof could not be run.
func (a *Author) examine(ctx context.Context, q *question, r reply) (verdict, error) {
	files, texts, names := a.files(q), []string{r.Part}, []string{kinds[q.leaf.Axis].name}
	if q.leaf.Axis == tree.Environment {
		texts, names = append(texts, r.Task), append(names, "task")
	}
	// The model knows no file, and a complaint without a path is the same in any workspace.
	unnamed := strings.NewReplacer(files[0]+":", "part, line ", files[1]+":", "task, line ")
	refuse := func(complaints ...string) (verdict, error) {
		for i, c := range complaints {
			complaints[i] = unnamed.Replace(c)
		}
		return verdict{complaints: complaints}, nil
	}
	var sources []recipe.Source
	for i, text := range texts {
		s, fault := a.sign(q, names[i], files[i], text)
		if fault != nil {
			return refuse(fault.Error())
		}
		sources = append(sources, s)
	}
	library, parts, fault := a.Library.With(sources...)
	if fault == nil {
		fault = ownness(library, parts)
	}
	if fault != nil {
		return refuse(fault.Error())
	}
	complaints, err := a.prove(ctx, a.trials(library, q, parts))
	if err != nil {
		return verdict{}, err
	} else if complaints != nil {
		return refuse(complaints...)
	}
	return verdict{library: library, sources: sources}, nil
}

// sign checks a part on its own, and adds the keys that are not the model's to set. They go last, so that lines keep their numbers.
func (a *Author) sign(q *question, kind, file, text string) (recipe.Source, *recipe.Fault) {
	s := recipe.Source{File: file, Content: []byte(text)}
	at := func(line int, format string, args ...any) (recipe.Source, *recipe.Fault) {
		return s, &recipe.Fault{File: file, Line: max(line, 1), Reason: fmt.Sprintf(format, args...)}
	}
	lineOf := func(word string) int {
		before, _, _ := strings.Cut(text, word)
		return 1 + strings.Count(before, "\n")
	}
	if strings.Contains(text, recipe.Blank) {
		return at(lineOf(recipe.Blank), "a TODO mark is left; write the part in full")
	}
	switch head, fault := s.Head(); {
	case fault != nil:
		return s, fault
	case head.Kind != kind:
		return at(1, "this is a %s, and a %s was asked for", head.Kind, kind)
	case kind != "task" && head.Leaf != q.leaf.ID:
		return at(head.LeafLine, "this is for %s, and a part for %s was asked for", head.Leaf, q.leaf.ID)
	case head.Author != "" || head.Papers != nil:
		return at(1, "leave out `author` and `papers`; they are filled in for you")
	}
	if host := realHostInTemplate(text); host != "" {
		return at(lineOf(host), hostComplaint, host)
	}
	text = strings.TrimRight(text, " \r\n") + "\nauthor: " + recipe.Quote(Prefix+a.Model) + "\n"
	if q.own {
		text += "papers: [" + recipe.Quote(a.Paper.ID) + "]\n"
	}
	s.Content = []byte(text)
	if head, fault := s.Head(); fault != nil || head.Author != Prefix+a.Model {
		return at(1, "write one YAML document, with each of its keys at the start of a line")
	}
	return s, nil
}

// ownness refuses a neighbour's part under a new label. A scene is set apart by its work, and the task that goes with it.
func ownness(l *recipe.Library, parts []*recipe.Part) *recipe.Fault {
	for _, p := range parts {
		if fault := l.Copied(p); fault != nil {
			return fault
		}
	}
	if len(parts) == 1 {
		return nil
	}
	scene := l.Scenes[slices.IndexFunc(l.Scenes, func(s *recipe.Scene) bool { return s.Head() == parts[0] })]
	task := l.Tasks[slices.IndexFunc(l.Tasks, func(t *recipe.Task) bool { return t.Head() == parts[1] })]
	if task.Trade() != scene.Trade() || slices.ContainsFunc(l.Scenes, func(s *recipe.Scene) bool { return s != scene && s.Trade() == scene.Trade() }) {
		return &recipe.Fault{File: scene.File, Line: 1, Reason: "the scene and its task need the same `work`, and one that no other scene has"}
	}
	return nil
}
