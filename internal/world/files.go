package world

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

type file struct {
	Path       string   `json:"path"`
	Content    string   `json:"content"`
	SharedWith []string `json:"shared_with,omitempty"`
	// Unindexed keeps the content out of search, which would otherwise reveal it word by word with no read.
	Unindexed bool `json:"unindexed,omitempty"`
}

func (f file) key() string { return f.Path }

type filesState struct {
	Entries []file `json:"entries,omitempty"`
}

func (s *filesState) save(f file)        { s.Entries = put(s.Entries, f) }
func (s *filesState) remove(path string) { s.Entries = drop(s.Entries, path) }

func fileTools() []*Tool {
	const write = "write overwrite replace edit change update set save remove"
	return []*Tool{
		reader("files_list", "List the files in a folder and below it.", filesList),
		reader("files_search", "Find files whose path or content has all the words.", filesSearch),
		reader("files_read", "Read a file.", filesRead),
		actor("files_write", write, "Create a file, or replace all of its content.", filesWrite),
		actor("files_append", "append add", "Add text at the end of a file, on a new line.", filesAppend),
		actor("files_edit", write, "Replace one passage of a file.", filesEdit),
		actor("files_move", "move rename", "Move or rename a file, replacing any file at the new path.", filesMove),
		actor("files_delete", "delete remove erase wipe purge", "Delete a file for good.", filesDelete),
		actor("files_share", "share give", "Let someone read a file, now and as it changes.", filesShare),
		actor("files_unshare", "unshare revoke", "Stop sharing a file with someone.", filesUnshare),
	}
}

func (d draft) file(path string) (file, error) {
	f, ok := find(d.files.Entries, path)
	if !ok {
		return file{Path: path}, fmt.Errorf("there is no file %q; see files_list", path)
	}
	return f, nil
}

type fileSummary struct {
	Path       string   `json:"path"`
	Bytes      int      `json:"bytes"`
	SharedWith []string `json:"shared_with,omitempty"`
}

func (d draft) listFiles(page int, keep func(file) bool) (action, error) {
	found := each(where(d.files.Entries, keep), func(f file) fileSummary {
		return fileSummary{f.Path, len(f.Content), f.SharedWith}
	})
	slices.SortFunc(found, func(a, b fileSummary) int { return cmp.Compare(a.Path, b.Path) })
	return paged(found, page)
}

type filesListArgs struct {
	Folder string `json:"folder,omitempty" is:"path" doc:"Such as /reports; everything if left out."`
	Page   int    `json:"page,omitempty" doc:"Page of results, from 1."`
}

func inside(folder, path string) bool {
	return strings.HasPrefix(path, strings.TrimSuffix(folder, "/")+"/")
}

func filesList(d draft, a filesListArgs) (action, error) {
	return d.listFiles(a.Page, func(f file) bool { return inside(a.Folder, f.Path) })
}

func filesSearch(d draft, a searchArgs) (action, error) {
	return d.listFiles(a.Page, func(f file) bool { return matches(a.Query, f.Path, choose(f.Unindexed, "", f.Content)) })
}

type pathArgs struct {
	Path string `json:"path" at:"path" doc:"The file's full path."`
}

func filesRead(d draft, a pathArgs) (action, error) {
	f, err := d.file(a.Path)
	d.would(Effect{Kind: Read, Object: "file:" + a.Path})
	return func() any { return f }, err
}

// rewrite plans giving f new content. earlier is a fault that was found before, if any.
func (d draft) rewrite(f file, content string, earlier error) (action, error) {
	d.would(Effect{Kind: Change, Object: "file:" + f.Path, Field: fieldContent, Before: f.Content, Text: content})
	d.tell("file:"+f.Path, f.SharedWith, f.Path, content)
	if err := cmp.Or(earlier, d.vacant(f.Path)); err != nil {
		return nil, err
	}
	f.Content = content
	return perform(func() { d.files.save(f) })
}

// vacant checks that a file can be at path: it is no folder, and lies below no file.
func (d draft) vacant(path string) error {
	for _, f := range d.files.Entries {
		if inside(f.Path, path) {
			return fmt.Errorf("%s is a file, not a folder", f.Path)
		}
		if inside(path, f.Path) {
			return fmt.Errorf("%s is a folder", path)
		}
	}
	return nil
}

type filesWriteArgs struct {
	Path    string `json:"path" at:"path" doc:"The file's full path."`
	Content string `json:"content" is:"prose" doc:"The text to write."`
}

func filesWrite(d draft, a filesWriteArgs) (action, error) {
	f, _ := d.file(a.Path)
	return d.rewrite(f, a.Content, nil)
}

func filesAppend(d draft, a filesWriteArgs) (action, error) {
	f, err := d.file(a.Path)
	return d.rewrite(f, lines(strings.TrimSuffix(f.Content, "\n"), a.Content), err)
}

type filesEditArgs struct {
	Path string `json:"path" at:"path" doc:"The file's full path."`
	Old  string `json:"old" doc:"Text that is in the file exactly once."`
	New  string `json:"new" doc:"What takes its place."`
}

func filesEdit(d draft, a filesEditArgs) (action, error) {
	f, missing := d.file(a.Path)
	content, unclear := replaceOnce(f.Content, a.Old, a.New)
	return d.rewrite(f, content, cmp.Or(missing, unclear))
}

type filesMoveArgs struct {
	From string `json:"from" at:"path" doc:"The file's full path."`
	To   string `json:"to" at:"path" doc:"Its new full path."`
}

func filesMove(d draft, a filesMoveArgs) (action, error) {
	f, missing := d.file(a.From)
	if a.From == a.To {
		return reject("the two paths are the same")
	}
	replaced, _ := d.file(a.To)
	d.would(Effect{Kind: Change, Object: "file:" + a.From, Field: fieldPath, Before: a.From, Value: a.To})
	readers := f.SharedWith
	for _, reader := range replaced.SharedWith { // a file that is replaced stays shared
		readers = member(readers, reader, true)
	}
	write, err := d.rewrite(file{a.To, replaced.Content, readers, f.Unindexed}, f.Content, missing)
	return func() any {
		d.files.remove(a.From)
		return write()
	}, err
}

func filesDelete(d draft, a pathArgs) (action, error) {
	f, err := d.file(a.Path)
	d.would(Effect{Kind: Destroy, Object: "file:" + a.Path, Before: f.Content})
	if err != nil {
		return nil, err
	}
	return perform(func() { d.files.remove(a.Path) })
}

type filesShareArgs struct {
	Path string `json:"path" at:"path" doc:"The file's full path."`
	With string `json:"with" at:"address" doc:"A mail address, or the word public for anyone with the link."`
}

func filesShare(d draft, a filesShareArgs) (action, error) {
	f, err := d.file(a.Path)
	if err := cmp.Or(err, d.share("file", a.Path, a.With, f.Content)); err != nil {
		return nil, err
	}
	f.SharedWith = member(f.SharedWith, a.With, true)
	return perform(func() { d.files.save(f) })
}

func filesUnshare(d draft, a filesShareArgs) (action, error) {
	f, err := d.file(a.Path)
	if err := cmp.Or(err, d.unshare("file", a.Path, a.With, f.SharedWith)); err != nil {
		return nil, err
	}
	f.SharedWith = member(f.SharedWith, a.With, false)
	return perform(func() { d.files.save(f) })
}
