package runs

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"

	fastjson "github.com/segmentio/encoding/json"

	"vera/internal/problem"
)

// tail reads a spool as it grows.
type tail struct {
	shift
	chain  chain
	offset int64
}

// next returns the whole lines that are new. One that is cut off may yet be finished.
func (t *tail) next() (lines []spooled, err error) {
	f, err := os.Open(t.path(spoolExt))
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	if _, err := f.Seek(t.offset, io.SeekStart); err != nil {
		return nil, err
	} else if t.offset == 0 {
		t.chain = chain{Sum: t.origin()}
	}
	for r := bufio.NewReaderSize(f, 1<<16); ; {
		line, err := r.ReadBytes('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		} else if err != nil || bytes.IndexByte(line, 0) >= 0 {
			return lines, nil
		}
		var l spooled
		data, ends := bytes.CutSuffix(line[min(dataStart, len(line)):], []byte(frameFoot))
		if !ends || !bytes.HasPrefix(line, t.chain.add(data)) || fastjson.Unmarshal(data, &l) != nil {
			return nil, problem.Check("%s is damaged: a line %w", f.Name(), errChecksum).
				Cure("restore it from a copy, or remove it to have its episodes run again, whatever they showed")
		}
		lines, t.offset = append(lines, l), t.offset+int64(len(line))
	}
}

// CheckSpools returns the first of the run's spools that is damaged.
func (r *Run) CheckSpools() (path string, err error) {
	orders, _ := r.orders()
	for _, o := range orders {
		shifts, _ := o.shifts()
		for _, s := range shifts {
			if _, err := (&tail{shift: s}).next(); err != nil && !errors.Is(err, os.ErrNotExist) {
				return s.path(spoolExt), err
			}
		}
	}
	return "", nil
}
