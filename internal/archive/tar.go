package archive

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

// files holds an archive's content by path.
type files map[string]string

// The limits leave room for ten times the paper's benchmark, which packs less than ten to one.
const (
	mostInFile     = 4 << 20
	mostInManifest = 32 << 20
	mostInAll      = 1 << 30
	mostRatio      = 100
	// beyondRatio is how much any archive may unpack to, however small it is.
	beyondRatio = 8 << 20
)

func checkSize(name string, size int64) error {
	most := int64(mostInFile)
	if name == manifestFile {
		most = mostInManifest
	}
	if size > most {
		return fmt.Errorf("%q unpacks to %d bytes, and the limit is %d MB", name, size, most>>20)
	}
	return nil
}

func checkTotal(packed, unpacked int64) error {
	switch {
	case unpacked > mostInAll:
		return fmt.Errorf("it unpacks to more than %d MB", mostInAll>>20)
	case unpacked > beyondRatio+mostRatio*packed:
		return fmt.Errorf("it unpacks to more than %d times its size", mostRatio)
	}
	return nil
}

// checkText refuses bytes that a run could not store as they are.
func checkText(name, content string) error {
	if !utf8.ValidString(content) {
		return fmt.Errorf("%q is not UTF-8", name)
	}
	return nil
}

// pack puts the manifest first and the rest in order, with no time, owner or mode of this machine. It refuses what
// unpack would.
func (f files) pack(ctx context.Context) ([]byte, error) {
	var packed bytes.Buffer
	zipper, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed) // it fails only for an unknown level
	var unpacked int64
	w := tar.NewWriter(writerFunc(func(p []byte) (int, error) {
		unpacked += int64(len(p))
		return zipper.Write(p)
	}))
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(f)), func(name string) bool { return name == manifestFile })
	for _, name := range append([]string{manifestFile}, others...) {
		header := &tar.Header{Typeflag: tar.TypeReg, Name: name, Size: int64(len(f[name])), Mode: 0o644, ModTime: time.Unix(0, 0)}
		if err := errors.Join(ctx.Err(), checkSize(name, header.Size), checkText(name, f[name]), w.WriteHeader(header)); err != nil {
			return nil, err
		}
		if _, err := io.WriteString(w, f[name]); err != nil {
			return nil, err
		}
	}
	if err := errors.Join(w.Close(), zipper.Close()); err != nil {
		return nil, err
	}
	return packed.Bytes(), checkTotal(int64(packed.Len()), unpacked)
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

var errNotGzip = errors.New("it is not a gzip file")

// unzip gives the stream inside r, which fails as soon as it outgrows the limits.
func unzip(ctx context.Context, r io.Reader) (io.Reader, error) {
	var packed, unpacked int64
	zipped, err := gzip.NewReader(readerFunc(func(p []byte) (int, error) {
		n, err := r.Read(p)
		packed += int64(n)
		return n, err
	}))
	if errors.Is(err, gzip.ErrHeader) {
		return nil, errNotGzip
	} else if errors.Is(err, io.EOF) {
		return nil, errors.New("it is empty")
	}
	return readerFunc(func(p []byte) (int, error) {
		n, err := zipped.Read(p)
		unpacked += int64(n)
		if stop := errors.Join(ctx.Err(), checkTotal(packed, unpacked)); stop != nil {
			return 0, stop
		}
		return n, err
	}), err
}

// unpack reads every entry into memory, so no path in an archive ever reaches the file system. It also returns the
// folders that have entries of their own, as they do once tar has packed the files again.
func unpack(ctx context.Context, r io.Reader) (content files, folders []string, err error) {
	stream, err := unzip(ctx, r)
	if err != nil {
		return nil, nil, err
	}
	content, entries, seen := files{}, tar.NewReader(stream), map[string]bool{}
	for {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return content, folders, drain(stream)
		} else if err != nil {
			return nil, nil, err
		}
		name, err := checkHeader(header)
		switch {
		case err != nil:
			return nil, nil, err
		case seen[name]:
			return nil, nil, fmt.Errorf("%q is in it twice", name)
		case header.Typeflag == tar.TypeDir:
			seen[name], folders = true, append(folders, name)
			continue
		}
		data := make([]byte, header.Size)
		if _, err := io.ReadFull(entries, data); err != nil {
			return nil, nil, err
		}
		seen[name], content[name] = true, string(data)
	}
}

// drain reads to the end, where gzip's checksum is. Only padding may follow the last entry.
func drain(stream io.Reader) error {
	_, err := io.Copy(writerFunc(func(p []byte) (int, error) {
		if len(bytes.Trim(p, "\x00")) > 0 {
			return 0, errors.New("there is data after its last entry")
		}
		return len(p), nil
	}), stream)
	return err
}

// checkHeader returns the entry's path, if it is a plain file or folder that stays inside on every system.
func checkHeader(h *tar.Header) (string, error) {
	name := h.Name
	if h.Typeflag == tar.TypeDir {
		name = strings.TrimSuffix(name, "/")
	}
	name = strings.TrimPrefix(name, "./")
	// A sparse file's holes are not in the stream, so they would get past its limits.
	sparse := slices.ContainsFunc(slices.Collect(maps.Keys(h.PAXRecords)), func(key string) bool { return strings.HasPrefix(key, "GNU.sparse.") })
	switch steps := strings.FieldsFunc(name, func(r rune) bool { return r == '/' || r == '\\' }); {
	case strings.IndexAny(name, `/\`) == 0 || strings.Index(name, ":") == 1:
		return "", fmt.Errorf("%.300q is an absolute path", h.Name)
	case slices.Contains(steps, ".."):
		return "", fmt.Errorf("the path %.300q leaves its folder", h.Name)
	case !fs.ValidPath(name) || strings.Contains(name, `\`) || len(name) > 300:
		return "", fmt.Errorf("%.300q is not a plain path", h.Name)
	case h.Typeflag == tar.TypeSymlink || h.Typeflag == tar.TypeLink:
		return "", fmt.Errorf("%q is a link", name)
	case h.Typeflag != tar.TypeReg && h.Typeflag != tar.TypeDir || sparse:
		return "", fmt.Errorf("%q is not a plain file", name)
	}
	return name, checkSize(name, h.Size)
}
