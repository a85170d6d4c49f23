package casefile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unsafe"

	fastjson "github.com/segmentio/encoding/json"
	"github.com/tidwall/gjson"

	"vera/internal/disk"
	"vera/internal/problem"
	"vera/internal/world"
)

// The files of a case's folder.
const (
	SpecFile     = "case.json"
	StateFile    = "state.json"
	VerifierFile = "verify.star"
	ProofFile    = "proof.json"
)

// FileNames lists them.
var FileNames = []string{SpecFile, StateFile, VerifierFile, ProofFile}

// Files holds the bytes that a case's hash covers.
type Files struct {
	Spec     string `json:"case.json"`
	State    string `json:"state.json"`
	Verifier string `json:"verify.star"`
}

// Hash is the SHA-256 of what `sha256sum case.json state.json verify.star` prints.
func (f Files) Hash() string {
	return disk.Hash(fmt.Appendf(nil, "%s  %s\n%s  %s\n%s  %s\n", hashOf(f.Spec), SpecFile, hashOf(f.State), StateFile, hashOf(f.Verifier), VerifierFile))
}

// hashOf spares the text a copy. The hash only reads it.
func hashOf(text string) string { return disk.Hash(unsafe.Slice(unsafe.StringData(text), len(text))) }

// New makes a case by way of its files, so that what is proven is what is stored.
func New(spec Spec, state world.State, verifier string) (*Case, error) {
	spec.Format = Format
	specJSON, err := disk.PrettyJSON(spec)
	if err != nil {
		return nil, err
	}
	stateJSON, err := disk.PrettyJSON(state)
	if err != nil {
		return nil, err
	}
	return Files{string(specJSON), string(stateJSON), verifier}.Parse()
}

// Parse reads a case. An error starts with the name of the file at fault.
func (f Files) Parse() (*Case, error) {
	spec, err := f.ParseSpec()
	if err != nil {
		return nil, err
	}
	c := &Case{Spec: *spec, Verifier: withoutBOM(f.Verifier), Hash: f.Hash(), Files: f}
	if err := decode(StateFile, f.State, &c.State); err != nil {
		return nil, err
	}
	for _, server := range c.State.Servers {
		if err := server.CheckAll(); err != nil {
			return nil, fmt.Errorf("%s: %w", StateFile, err)
		}
	}
	c.bind()
	if err := c.check(); err != nil {
		return nil, fmt.Errorf("%s: %w", SpecFile, err)
	}
	return c, nil
}

// ParseSpec reads case.json alone, which is far less work, and does not check its scripts.
func (f Files) ParseSpec() (*Spec, error) {
	spec := &Spec{}
	err := decode(SpecFile, f.Spec, spec)
	if err == nil || spec.Format > Format {
		err = disk.CheckFormat(SpecFile, spec.Format, Format)
	} else if fixed := fixedIn(gjson.Get(f.Spec, "history")); fixed != nil {
		err = fmt.Errorf("%s: %w", SpecFile, fixed)
	}
	return spec, err
}

func withoutBOM(s string) string { return strings.TrimPrefix(s, "\ufeff") }

// decode refuses unknown fields, since a slip in an edit by hand would otherwise be a silent change.
func decode[T any](name, content string, into *T) error {
	content = withoutBOM(content)
	if gjson.Valid(content) { // the fast decoder lets some slips in strings pass
		if _, err := fastjson.Parse([]byte(content), into, fastjson.DisallowUnknownFields); err == nil {
			return nil
		}
	}
	// The standard library takes three times as long, and says where the slip is.
	*into = *new(T)
	d := json.NewDecoder(strings.NewReader(content))
	d.DisallowUnknownFields()
	err := d.Decode(into)
	if err == nil {
		if _, end := d.Token(); end != io.EOF {
			err = errors.New("there is text after the closing brace")
		}
	}
	var offset int64
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = e.Offset
	} else if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset = e.Offset
	}
	switch {
	case offset > 0:
		return fmt.Errorf("%s:%d: %w", name, 1+strings.Count(content[:min(int(offset), len(content))], "\n"), err)
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("%s: the file is empty or cut off", name)
	case err != nil:
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// ReadFiles reads the three files in dir.
func ReadFiles(dir string) (Files, error) {
	var err error
	read := func(name string) string {
		var content []byte
		if err == nil {
			content, err = os.ReadFile(filepath.Join(dir, name))
		}
		return string(content)
	}
	f := Files{read(SpecFile), read(StateFile), read(VerifierFile)}
	return f, err
}

// Read reads the case in dir.
func Read(dir string) (*Case, error) {
	const cure = "mend the file, or delete the case's folder and run `vera compile`"
	f, err := ReadFiles(dir)
	if err != nil {
		return nil, problem.Failed("%s is not a whole case: %w", dir, err).Cure(cure)
	}
	c, err := f.Parse()
	if _, own := problem.Explain(err); own != "" {
		return nil, fmt.Errorf("%s%c%w", dir, filepath.Separator, err)
	} else if err != nil {
		return nil, problem.Failed("%s%c%w", dir, filepath.Separator, err).Cure(cure)
	}
	return c, nil
}

// Write puts the case and its proof in dir. A new folder appears whole or not at all. In one that exists, other
// files, such as a reviewer's notes, stay.
func (c *Case) Write(dir string, proof []byte) error {
	files := map[string][]byte{
		SpecFile: []byte(c.Files.Spec), StateFile: []byte(c.Files.State), VerifierFile: []byte(c.Files.Verifier), ProofFile: proof,
	}
	draft, err := Hide(dir)
	if err != nil {
		return err
	}
	for name, content := range files {
		path := filepath.Join(draft, name)
		if old, _ := os.ReadFile(path); !bytes.Equal(old, content) {
			if err := os.WriteFile(path, content, 0o644); err != nil {
				return err
			}
		}
	}
	return os.Rename(draft, dir)
}

// Hide takes a case's folder out of sight, so that no reader meets it half changed, and returns its new path.
// The hidden folder exists afterwards.
func Hide(dir string) (string, error) {
	hidden := filepath.Join(filepath.Dir(dir), "."+filepath.Base(dir))
	if _, err := os.Stat(dir); err != nil {
		return hidden, os.MkdirAll(hidden, 0o755)
	}
	if err := os.RemoveAll(hidden); err != nil {
		return hidden, err
	}
	return hidden, os.Rename(dir, hidden)
}
