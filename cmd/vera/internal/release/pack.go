package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"
	"time"
)

type file struct {
	name    string
	mode    fs.FileMode
	content []byte
}

func byName(files []file) []file {
	return slices.SortedFunc(slices.Values(files), func(a, b file) int { return strings.Compare(a.name, b.name) })
}

// packTar puts the files in one folder. It records no owner, and no time but the given one.
func packTar(w io.Writer, folder string, modified time.Time, files []file) error {
	stream := gzip.NewWriter(w)
	archive := tar.NewWriter(stream)
	for _, f := range byName(files) {
		err := archive.WriteHeader(&tar.Header{Name: folder + "/" + f.name, Mode: int64(f.mode), Size: int64(len(f.content)), ModTime: modified})
		if err == nil {
			_, err = archive.Write(f.content)
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), stream.Close())
}

// packZip is packTar for Windows.
func packZip(w io.Writer, folder string, modified time.Time, files []file) error {
	archive := zip.NewWriter(w)
	for _, f := range byName(files) {
		header := &zip.FileHeader{Name: folder + "/" + f.name, Method: zip.Deflate, Modified: modified.UTC()}
		header.SetMode(f.mode)
		entry, err := archive.CreateHeader(header)
		if err == nil {
			_, err = entry.Write(f.content)
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}
