package archive

import (
	"cmp"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"slices"

	"vera/internal/casefile"
	"vera/internal/disk"
	"vera/internal/parallel"
	"vera/internal/problem"
)

// Read returns the archive in a file, or refuses the whole of it. It checks that the content is what the manifest
// says, but not that the cases are proven: whoever runs one must prove it.
func Read(ctx context.Context, file string) (*Archive, error) {
	const name = "name a file that `vera freeze` wrote"
	f, err := os.Open(file)
	if err != nil {
		return nil, problem.Failed("cannot read the archive: %w", err).Cure(name)
	}
	defer func() { _ = f.Close() }()
	if info, err := f.Stat(); err == nil && info.IsDir() {
		return nil, problem.Failed("%s is a folder, not an archive", file).Cure(name)
	}
	a, err := read(ctx, f)
	switch _, own := problem.Explain(err); {
	case err == nil:
		return a, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case own != "":
		return nil, fmt.Errorf("the archive %s is refused: %w", file, err)
	case errors.Is(err, errNotGzip), errors.Is(err, errNoManifest):
		return nil, problem.Failed("%s is not a Vera archive: %w", file, err).Cure(name)
	case errors.Is(err, io.ErrUnexpectedEOF):
		err = errors.New("it is cut off")
	case errors.Is(err, gzip.ErrHeader):
		err = errors.New("there is data after its end")
	}
	return nil, problem.Failed("the archive %s is damaged, and none of it is used: %w", file, err).
		Cure("do not unpack it; get it again from its source, or make it again with `vera freeze`")
}

var errNoManifest = errors.New("it has no " + manifestFile + " of a benchmark")

func read(ctx context.Context, r io.Reader) (*Archive, error) {
	content, folders, err := unpack(ctx, r)
	if err != nil {
		return nil, err
	}
	a := &Archive{Hash: disk.Hash([]byte(content[manifestFile]))}
	if a.Manifest, err = parseManifest(content[manifestFile]); err != nil {
		return nil, err
	}
	if err := a.Manifest.checkFiles(content, folders); err != nil {
		return nil, err
	}
	a.Cases = make([]Case, len(a.Manifest.Cases))
	faults := make([]error, len(a.Cases)) // so that the same archive always gives the same error
	err = parallel.Each(ctx, 0, len(a.Cases), nil, func(_ context.Context, i int) error {
		a.Cases[i], faults[i] = content.parseCase(a.Manifest.Cases[i])
		return nil
	})
	if err = cmp.Or(err, cmp.Or(faults...)); err != nil {
		return nil, err
	}
	return a, nil
}

func parseManifest(text string) (m Manifest, err error) {
	err = json.Unmarshal([]byte(text), &m)
	switch {
	case text == "" || err == nil && m.Kind != kind:
		return m, errNoManifest
	case err != nil && m.Format <= format:
		return m, fmt.Errorf("%s: %w", manifestFile, err)
	}
	if err := disk.CheckFormat(manifestFile, m.Format, format); err != nil {
		return m, err
	}
	if len(m.Cases) == 0 {
		return m, errors.New("the manifest lists no cases")
	}
	for i, e := range m.Cases[1:] {
		if m.Cases[i].ID >= e.ID {
			return m, fmt.Errorf("the manifest lists the case %.200q twice or out of order", e.ID)
		}
	}
	return m, nil
}

// checkFiles requires exactly the card and the four files of each case, each with the hash that the manifest gives.
func (m Manifest) checkFiles(content files, folders []string) error {
	want, wantFolder := map[string]bool{cardFile: true}, map[string]bool{".": true, "cases": true}
	for _, e := range m.Cases {
		for _, name := range casefile.FileNames {
			want[casePath(e.ID, name)], wantFolder[path.Dir(casePath(e.ID, name))] = true, true
		}
	}
	for _, name := range slices.Sorted(maps.Keys(want)) {
		data, there := content[name]
		switch {
		case !there:
			return fmt.Errorf("%.300q is missing", name)
		case disk.Hash([]byte(data)) != m.Files[name]:
			return fmt.Errorf("%q does not match its hash in the manifest", name)
		}
		if err := checkText(name, data); err != nil {
			return err
		}
	}
	extra := slices.Concat(slices.Collect(maps.Keys(content)), slices.Collect(maps.Keys(m.Files)))
	extra = slices.DeleteFunc(extra, func(name string) bool { return want[name] || name == manifestFile })
	extra = append(extra, slices.DeleteFunc(folders, func(name string) bool { return wantFolder[name] })...)
	if len(extra) > 0 {
		return fmt.Errorf("%.300q is no part of the benchmark", slices.Min(extra))
	}
	return nil
}

func (f files) parseCase(e Entry) (Case, error) {
	get := func(name string) string { return f[casePath(e.ID, name)] }
	c, err := casefile.Files{Spec: get(casefile.SpecFile), State: get(casefile.StateFile), Verifier: get(casefile.VerifierFile)}.Parse()
	switch _, own := problem.Explain(err); {
	case own != "":
		return Case{}, fmt.Errorf("%s/%w", casePath(e.ID, ""), err)
	case err != nil:
		return Case{}, problem.Failed("%s/%w", casePath(e.ID, ""), err).
			Cure("use the version of Vera that froze it, or get it again from its source")
	case c.ID != e.ID:
		return Case{}, fmt.Errorf("the folder %.200q holds the case %s", e.ID, c.ID)
	case c.Hash != e.Hash:
		return Case{}, fmt.Errorf("the case %s does not match its hash in the manifest", e.ID)
	}
	return light(c), nil
}
