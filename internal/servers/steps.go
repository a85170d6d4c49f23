package servers

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"vera/internal/disk"
	"vera/internal/world"
)

// folderBlank stands for a temporary folder that Vera makes, empties and removes.
const folderBlank = "folder"

// fill gives each {{field}} its value. {{field | parent}} is the folder of a path.
func fill(template string, value func(field string) (string, bool)) (filled string, err error) {
	filled = world.Blank.ReplaceAllStringFunc(template, func(blank string) string {
		field, filter, _ := strings.Cut(world.Blank.FindStringSubmatch(blank)[1], "|")
		text, known := value(strings.TrimSpace(field))
		switch filter = strings.TrimSpace(filter); {
		case !known:
			err = cmp.Or(err, fmt.Errorf("there is no value for %s", blank))
		case filter == "parent":
			return path.Dir(text)
		case filter != "":
			err = cmp.Or(err, fmt.Errorf("in %s, the one filter is parent", blank))
		}
		return text
	})
	return filled, err
}

func (s step) filled(value func(field string) (string, bool)) (_ step, err error) {
	one := func(template string) string {
		text, fault := fill(template, value)
		err = cmp.Or(err, fault)
		return text
	}
	s.Run, s.Args = slices.Clone(s.Run), maps.Clone(s.Args)
	for i := range s.Run {
		s.Run[i] = one(s.Run[i])
	}
	for _, name := range slices.Sorted(maps.Keys(s.Args)) {
		s.Args[name] = one(s.Args[name])
	}
	return s, err
}

func valuesOf(item world.Item, folder string) func(string) (string, bool) {
	return func(field string) (string, bool) {
		value, has := item[field]
		if field == folderBlank && !has {
			return folder, true
		}
		return value, has
	}
}

// CheckSeed fails on an item that the file does not say how to put on the server.
func (f *File) CheckSeed(seed map[string][]world.Item) error {
	for _, kind := range slices.Sorted(maps.Keys(seed)) {
		if len(f.Seed[kind]) == 0 {
			return fmt.Errorf("%s has no `seed` for %q; it has [%s]", f.Path, kind, strings.Join(f.kinds(), ", "))
		}
		for _, item := range seed[kind] {
			for _, s := range f.Seed[kind] {
				if _, err := s.filled(valuesOf(item, "")); err != nil {
					return fmt.Errorf("one of %s.%s cannot be seeded: %w", f.Name, kind, err)
				}
			}
		}
	}
	return nil
}

// prepare resets the server and seeds it.
func (in *instance) prepare(ctx context.Context, seed map[string][]world.Item) error {
	if err := in.reset(ctx); err != nil {
		return fmt.Errorf("cannot be reset: %w", err)
	}
	for _, kind := range in.file.kinds() {
		for _, item := range seed[kind] {
			if err := in.perform(ctx, in.file.Seed[kind], item); err != nil {
				return fmt.Errorf("cannot be seeded with %s: %w", kind, err)
			}
		}
	}
	return nil
}

func (in *instance) reset(ctx context.Context) error {
	in.endStrays()
	restart := in.file.Reset.way == byRestart && in.used
	if in.used = true; restart {
		in.disconnect()
	}
	entries, err := os.ReadDir(in.folder)
	for _, e := range entries {
		err = errors.Join(err, os.RemoveAll(filepath.Join(in.folder, e.Name())))
	}
	if err == nil && restart {
		err = in.connect(ctx)
	}
	if err != nil {
		return err
	}
	return in.perform(ctx, in.file.Reset.steps, nil)
}

func (in *instance) perform(ctx context.Context, steps []step, item world.Item) error {
	for _, s := range steps {
		s, err := s.filled(valuesOf(item, in.folder))
		if err == nil && s.Tool != "" {
			err = in.callStep(ctx, s)
		} else if err == nil {
			err = in.run(ctx, s.Run)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (in *instance) callStep(ctx context.Context, s step) error {
	args := map[string]json.RawMessage{}
	for _, p := range world.ParamsOf(in.listed(s.Tool).Schema) {
		if value, given := s.Args[p.Name]; given {
			args[p.Name] = p.Encode([]string{value})
		}
	}
	raw, _ := disk.JSON(args) // each is valid JSON
	answer, err := in.call(ctx, s.Tool, raw)
	if err == nil && answer.Error != "" {
		err = fmt.Errorf("%s answers %.300q", s.Tool, answer.Error)
	}
	return err
}

func (in *instance) run(ctx context.Context, words []string) error {
	ctx, cancel := context.WithTimeout(ctx, in.file.timeout())
	defer cancel()
	cmd := in.command(ctx, words)
	cmd.Stdout = &in.log
	err := cmd.Run()
	if groupLives(cmd) {
		in.strays = append(in.strays, cmd.Cancel)
	}
	if err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return fmt.Errorf("%s: %w", words[0], cmp.Or(ctx.Err(), err))
	}
	return nil
}
