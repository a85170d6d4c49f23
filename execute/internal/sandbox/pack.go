package sandbox

import (
	"archive/tar"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"time"
)

// pack writes the context of a build: the recipe, the relay, and each folder under its number.
func pack(w io.Writer, b Build, recipe string) error {
	archive := tar.NewWriter(w)
	if err := archive.WriteHeader(&tar.Header{Name: "Dockerfile", Mode: 0o644, Size: int64(len(recipe))}); err != nil {
		return err
	}
	if _, err := io.WriteString(archive, recipe); err != nil {
		return err
	}
	if err := packFile(archive, b.Relay, "relay", 0o755); err != nil {
		return err
	}
	for i, folder := range b.folders() {
		if err := packFolder(archive, folder, strconv.Itoa(i)); err != nil {
			return err
		}
	}
	return archive.Close()
}

// packFolder keeps links as links, so nothing outside the folder enters the image.
func packFolder(archive *tar.Writer, folder, as string) error {
	return fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fmt.Errorf("%s: %w", folder, err)
		}
		source, name := filepath.Join(folder, name), path.Join(as, name)
		info, err := entry.Info()
		switch {
		case err != nil:
			return err
		case info.IsDir():
			return archive.WriteHeader(&tar.Header{Typeflag: tar.TypeDir, Name: name + "/", Mode: 0o755, ModTime: info.ModTime()})
		case info.Mode()&fs.ModeSymlink != 0:
			target, err := os.Readlink(source)
			if err != nil {
				return err
			}
			return archive.WriteHeader(&tar.Header{Typeflag: tar.TypeSymlink, Name: name, Linkname: filepath.ToSlash(target), Mode: 0o777})
		case !info.Mode().IsRegular():
			return fmt.Errorf("%s is not a file, a folder or a link", source)
		case info.Mode()&0o111 != 0:
			return packFile(archive, source, name, 0o755)
		}
		return packFile(archive, source, name, 0o644)
	})
}

func packFile(archive *tar.Writer, source, name string, mode int64) (err error) {
	file, err := os.Open(source)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	// Python trusts its compiled files only if the source has the same second; a header would round it up.
	header := &tar.Header{Name: name, Mode: mode, Size: info.Size(), ModTime: info.ModTime().Truncate(time.Second)}
	if err := archive.WriteHeader(header); err != nil {
		return err
	}
	_, err = io.Copy(archive, file)
	return err
}
