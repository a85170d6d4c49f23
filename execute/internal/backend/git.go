package backend

import (
	"bytes"
	"compress/zlib"
	"crypto/sha1"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"

	"vera/internal/world"
)

// gitFiles is a bare repository of loose objects, by path.
type gitFiles map[string][]byte

// bareRepo has the history that the world gives r. It adds the content of each file to blobs, by git's name for it.
func bareRepo(r world.Repo, blobs map[string]string) gitFiles {
	files := gitFiles{
		"HEAD": []byte("ref: refs/heads/main\n"), "config": []byte("[core]\n\trepositoryformatversion = 0\n\tbare = true\n"),
		"objects/info/packs": nil, "refs/.keep": nil,
	}
	for _, b := range r.WithHistory().Branches {
		files["refs/heads/"+b.Name] = fmt.Appendf(nil, "%x\n", files.commit(b.Head, blobs))
	}
	return files
}

func (g gitFiles) object(kind string, content []byte) []byte {
	raw := append(fmt.Appendf(nil, "%s %d\x00", kind, len(content)), content...)
	var packed bytes.Buffer
	w, _ := zlib.NewWriterLevel(&packed, zlib.NoCompression) // the level is valid, and a buffer takes every write
	_, _ = w.Write(raw)
	_ = w.Close()
	sum := sha1.Sum(raw)
	g[fmt.Sprintf("objects/%x/%x", sum[:1], sum[1:])] = packed.Bytes()
	return sum[:]
}

func (g gitFiles) commit(c *world.Commit, blobs map[string]string) []byte {
	const who = "Staff <staff@vera.example> 1700000000 +0000"
	text := fmt.Appendf(nil, "tree %x\n", g.tree(c.Files, blobs))
	for _, parent := range c.Parents {
		text = fmt.Appendf(text, "parent %x\n", g.commit(parent, blobs))
	}
	return g.object("commit", fmt.Appendf(text, "author %s\ncommitter %[1]s\n\n%s\n", who, c.Message))
}

func (g gitFiles) tree(files []world.Source, blobs map[string]string) []byte {
	entries, folders := map[string][]byte{}, map[string][]world.Source{}
	for _, f := range files {
		if folder, rest, deeper := strings.Cut(f.Path, "/"); deeper {
			folders[folder] = append(folders[folder], world.Source{Path: rest, Content: f.Content})
			continue
		}
		id := g.object("blob", []byte(f.Content))
		entries[f.Path], blobs[hex.EncodeToString(id)] = fmt.Appendf(nil, "100644 %s\x00%s", f.Path, id), f.Content
	}
	for name, inside := range folders {
		// Git sorts a folder as if its name ended in a slash.
		entries[name+"/"] = fmt.Appendf(nil, "40000 %s\x00%s", name, g.tree(inside, blobs))
	}
	var content []byte
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		content = append(content, entries[name]...)
	}
	return g.object("tree", content)
}
