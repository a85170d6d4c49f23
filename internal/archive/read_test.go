package archive

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"vera/internal/problem"
)

// tarOf packs without any check, and adds entries that have no content.
func tarOf(t testing.TB, content files, more ...tar.Header) []byte {
	t.Helper()
	var b bytes.Buffer
	w := tar.NewWriter(&b)
	for _, name := range slices.Sorted(maps.Keys(content)) {
		must(t, w.WriteHeader(&tar.Header{Name: name, Size: int64(len(content[name])), Mode: 0o600, Uname: "someone"}))
		_, err := io.WriteString(w, content[name])
		must(t, err)
	}
	for _, h := range more {
		must(t, w.WriteHeader(&h))
	}
	must(t, w.Close())
	return b.Bytes()
}

func zipped(plain []byte) []byte {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = w.Write(plain)
	_ = w.Close()
	return b.Bytes()
}

func sample(t testing.TB) ([]byte, Summary) {
	workspace, _ := workspaceOf(t, "a", "b")
	return frozen(t, workspace)
}

func TestPackingAgainKeepsTheHash(t *testing.T) {
	packed, sum := sample(t)
	dotted := files{}
	for name, data := range contentOf(t, packed) {
		dotted["./"+name] = data
	}
	folders := []tar.Header{{Name: "./", Typeflag: tar.TypeDir}, {Name: "./cases/", Typeflag: tar.TypeDir}, {Name: "./cases/a/", Typeflag: tar.TypeDir}}
	if a, err := read(t.Context(), bytes.NewReader(zipped(tarOf(t, dotted, folders...)))); err != nil || a.Hash != sum.Hash {
		t.Errorf("got %v, %v", a, err)
	}
}

func TestAFaultyArchiveIsRefusedWhole(t *testing.T) {
	packed, _ := sample(t)
	good := contentOf(t, packed)
	with := func(h tar.Header) []byte { return zipped(tarOf(t, good, h)) }
	edited := func(edit func(files)) []byte {
		content := maps.Clone(good)
		edit(content)
		return zipped(tarOf(t, content))
	}
	// forged is edited, with the files' hashes made to fit.
	forged := func(edit func(files, *Manifest)) []byte {
		return edited(func(f files) {
			m, err := parseManifest(f[manifestFile])
			must(t, err)
			delete(f, manifestFile)
			edit(f, &m)
			_, err = f.seal(m)
			must(t, err)
		})
	}
	// The writer drops the records of a sparse file, so they are renamed afterwards.
	sparse := tarOf(t, good, tar.Header{Name: "holes", PAXRecords: map[string]string{
		"GNX.sparse.size": "4000000", "GNX.sparse.numblocks": "1", "GNX.sparse.map": "0,0",
	}})
	for _, c := range []struct {
		archive []byte
		want    string
	}{
		{nil, "it is empty"},
		{[]byte("PK\x03\x04 some other kind of file"), "is not a Vera archive"},
		{zipped(tarOf(t, files{"notes.txt": "mine"})), "is not a Vera archive"},
		{zipped(tarOf(t, files{manifestFile: `{"format":7}`})), "is not a Vera archive"},
		{packed[:len(packed)/2], "it is cut off"},
		{packed[:len(packed)-1], "it is cut off"},
		{slices.Concat(packed, []byte("and something more")), "data after its end"},
		{slices.Concat(packed, packed), "data after its last entry"},
		{with(tar.Header{Name: "../x"}), "leaves its folder"},
		{with(tar.Header{Name: "cases/a/../../../x"}), "leaves its folder"},
		{with(tar.Header{Name: `cases\..\..\x`}), "leaves its folder"},
		{with(tar.Header{Name: "../", Typeflag: tar.TypeDir}), "leaves its folder"},
		{with(tar.Header{Name: "/tmp/x"}), "an absolute path"},
		{with(tar.Header{Name: `\\server\x`}), "an absolute path"},
		{with(tar.Header{Name: `C:\x`}), "an absolute path"},
		{with(tar.Header{Name: `cases\a\case.json`}), "not a plain path"},
		{with(tar.Header{Name: "cases//a/case.json"}), "not a plain path"},
		{with(tar.Header{Name: "x", Typeflag: tar.TypeSymlink, Linkname: "/"}), "is a link"},
		{with(tar.Header{Name: "x", Typeflag: tar.TypeLink, Linkname: cardFile}), "is a link"},
		{with(tar.Header{Name: "x", Typeflag: tar.TypeFifo}), "not a plain file"},
		{zipped(bytes.ReplaceAll(sparse, []byte("GNX."), []byte("GNU."))), "not a plain file"},
		{with(tar.Header{Name: "cases/a/verify.star"}), "in it twice"},
		{with(tar.Header{Name: "./" + manifestFile}), "in it twice"},
		{with(tar.Header{Name: "cases/A/verify.star"}), "no part of the benchmark"},
		{with(tar.Header{Name: "cases/c/", Typeflag: tar.TypeDir}), "no part of the benchmark"},
		{edited(func(f files) { delete(f, "cases/b/proof.json") }), `"cases/b/proof.json" is missing`},
		{edited(func(f files) { f["cases/b/verify.star"] += "\n" }), `verify.star" does not match its hash`},
		{edited(func(f files) { f[cardFile] += "\n" }), `DATACARD.md" does not match its hash`},
		{edited(func(f files) { f[manifestFile] = f[manifestFile][:99] }), "manifest.json: unexpected end"},
		{edited(func(f files) { f[manifestFile] = `{"kind":"vera-benchmark","cases":{},"format":2}` }), "has format 2"},
		{edited(func(f files) { f["big"] = strings.Repeat("0", mostInFile+1) }), "the limit is 4 MB"},
		{edited(func(f files) {
			for i := range 4 {
				f[fmt.Sprint(i)] = strings.Repeat("0", mostInFile)
			}
		}), "100 times its size"},
		{zipped(slices.Concat(tarOf(t, good), make([]byte, 2*beyondRatio))), "100 times its size"},
		{forged(func(f files, _ *Manifest) { f["run.sh"] = "" }), "no part of the benchmark"},
		{forged(func(f files, _ *Manifest) { f["cases/b/verify.star"] += "\n" }), "the case b does not match its hash"},
		{forged(func(f files, _ *Manifest) { f["cases/b/verify.star"] += "#\xff" }), "is not UTF-8"},
		{forged(func(f files, _ *Manifest) { f["cases/b/case.json"] = f["cases/a/case.json"] }), "holds the case a"},
		{forged(func(f files, _ *Manifest) { f["cases/b/case.json"] = `{"format":99}` }), "has format 99"},
		{forged(func(f files, _ *Manifest) { f["cases/b/state.json"] = "{" }), "cases/b/state.json: the file is empty or cut off"},
		{forged(func(_ files, m *Manifest) { m.Cases[1] = m.Cases[0] }), "twice or out of order"},
		{forged(func(_ files, m *Manifest) { m.Cases = nil }), "lists no cases"},
		{forged(func(_ files, m *Manifest) { m.Cases[0].ID = "../cases/a" }), "holds the case a"},
	} {
		file := filepath.Join(t.TempDir(), "b.tar.gz")
		must(t, os.WriteFile(file, c.archive, 0o644))
		a, err := Read(t.Context(), file)
		if code, cure := problem.Explain(err); a != nil || code != problem.ExitFailed || cure == "" || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v with the cure %q, want %q", err, cure, c.want)
		}
	}
}

// Some of gzip's header is no content, so a change there may pass. It must then give the same benchmark.
func TestNoDamageGivesAnotherBenchmark(t *testing.T) {
	packed, sum := sample(t)
	rapid.Check(t, func(r *rapid.T) {
		at := rapid.IntRange(0, len(packed)-1).Draw(r, "at")
		if _, err := read(t.Context(), bytes.NewReader(packed[:at])); err == nil {
			r.Fatal("a cut archive was read")
		}
		damaged := slices.Clone(packed)
		damaged[at] ^= rapid.ByteMin(1).Draw(r, "bits")
		if a, err := read(t.Context(), bytes.NewReader(damaged)); err == nil && a.Hash != sum.Hash {
			r.Fatal("the damage gave another benchmark")
		}
	})
}

// FuzzRead works below the gzip layer, whose checksum would stop nearly every input.
func FuzzRead(f *testing.F) {
	workspace, _ := workspaceOf(f, "a")
	packed, _ := frozen(f, workspace)
	good := contentOf(f, packed)
	want, err := read(f.Context(), bytes.NewReader(packed))
	must(f, err)
	f.Add(tarOf(f, good))
	f.Add(tarOf(f, files{manifestFile: good[manifestFile]}, tar.Header{Name: strings.Repeat("x", 200), Typeflag: tar.TypeDir}))
	f.Fuzz(func(t *testing.T, plain []byte) {
		var b bytes.Buffer
		w, _ := gzip.NewWriterLevel(&b, gzip.NoCompression)
		_, _ = w.Write(plain)
		must(t, w.Close())
		if a, err := read(t.Context(), &b); err == nil && (len(a.Cases) != 1 || a.Cases[0].Files != want.Cases[0].Files) {
			t.Errorf("another case was read: %+v", a.Cases)
		}
	})
}
