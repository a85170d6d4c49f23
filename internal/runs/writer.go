package runs

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync"
	"time"

	fastjson "github.com/segmentio/encoding/json"

	"vera/internal/casefile"
	"vera/internal/disk"
	"vera/internal/evidence"
	"vera/internal/judge"
)

// Writer adds to a run, which no other process can do until Close. Readers need no lock.
type Writer struct {
	// Run is nil until the run exists.
	*Run
	// Stored holds the episodes from before, and Earlier every try at them.
	Stored, Earlier []Episode

	workspace, name string
	unlock          func()
	setups          map[string]Setup // as they were stored
	shelf           *Shelf

	mu     sync.Mutex
	file   *os.File
	open   seal
	line   []byte
	synced time.Time
	err    error
}

// NewName reserves a name that says when the run began.
func NewName(workspace string, now time.Time) (string, error) {
	if err := os.MkdirAll(dirOf(workspace, ""), 0o755); err != nil {
		return "", err
	}
	base := now.UTC().Format("run-20060102-150405")
	for name, n := base, 2; ; name, n = fmt.Sprintf("%s-%d", base, n), n+1 {
		if err := os.Mkdir(dirOf(workspace, name), 0o755); !errors.Is(err, fs.ErrExist) {
			return name, err
		}
	}
}

// Take locks the run of that name, which need not exist yet. If another process has it, Take waits or fails.
func Take(ctx context.Context, workspace, name string, wait bool) (w *Writer, err error) {
	if err := CheckName(name); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dirOf(workspace, name), 0o755); err != nil {
		return nil, err
	}
	w = &Writer{workspace: workspace, name: name, synced: time.Now()}
	if lock := filepath.Join(dirOf(workspace, name), "lock"); wait {
		w.unlock, err = disk.AwaitLock(ctx, lock)
	} else {
		w.unlock, err = disk.Lock(lock, "the run "+name)
	}
	if err == nil {
		w.Run, err = Find(workspace, name)
	}
	if err == nil && w.Run != nil {
		w.Earlier, w.Seals, err = w.read() // this seals, at its last sound line, a segment that was cut off
		w.Stored, w.setups = Results(w.Earlier), maps.Clone(w.Setups)
	}
	if err != nil {
		w.unlock()
		return nil, err
	}
	return w, nil
}

// Create starts the run with its own copy of the workspace's manifest. Its cases come with AddCases.
func (w *Writer) Create(plan Plan) error {
	benchmark, err := casefile.ReadBenchmark(w.workspace)
	if err != nil {
		return err
	}
	return w.CreateFrom(plan, benchmark)
}

// CreateFrom is Create for cases that have this manifest, or none.
func (w *Writer) CreateFrom(plan Plan, benchmark *casefile.Benchmark) error {
	return w.create(plan, benchmark, presentHarness())
}

func (w *Writer) create(plan Plan, benchmark *casefile.Benchmark, harness Harness) error {
	w.Run = &Run{Name: w.name, dir: dirOf(w.workspace, w.name), manifest: manifest{
		Format: format, ID: rand.Text(), Created: time.Now().UTC().Truncate(time.Second), Plan: plan, HasBenchmark: benchmark != nil,
	}}
	if err := writeAll(w.path(harnessFile), w.ID, harness); err != nil || benchmark == nil {
		return err
	}
	return writeAll(w.path(benchmarkFile), w.ID, benchmark)
}

// syncEvery bounds what a power cut can cost. A crash of the process alone costs nothing that was appended.
const syncEvery = time.Second

// Append stores an episode. It is safe for concurrent use.
func (w *Writer) Append(key Key, verdict judge.Verdict, log evidence.Log) (Episode, error) {
	return w.AppendTry(Episode{Key: key, Verdict: verdict}, log)
}

// AppendTry is Append for an episode that may be run more than once. It replaces an earlier record of the same try.
func (w *Writer) AppendTry(e Episode, log evidence.Log) (Episode, error) {
	e.ID, e.Turns, e.Usage = e.Key.ID(), log[len(log)-1].Turn, log.Usage()
	if e.FailedStep > 0 {
		e.Turns = log[slices.Min(e.Violation)].Turn
	}
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	var err error
	if *buffer, err = fastjson.Append((*buffer)[:0], &record{e, log}, fastjson.SortMapKeys); err != nil {
		return e, err
	}
	due, err := w.append(*buffer)
	if due {
		err = w.sync()
	}
	return e, err
}

// append says whether it is the caller's turn to sync.
func (w *Writer) append(data []byte) (due bool, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.err == nil {
		w.err = w.write(data) // after a failed write, a later line would lie beyond a torn one
	}
	if due = w.err == nil && time.Since(w.synced) > syncEvery; due {
		w.synced = time.Now()
	}
	return due, w.err
}

// sync waits for the disk, while others go on appending.
func (w *Writer) sync() (err error) {
	w.mu.Lock()
	file := w.file
	w.mu.Unlock()
	if file != nil {
		err = file.Sync()
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.err = cmp.Or(w.err, err)
	return w.err
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

func (w *Writer) write(data []byte) (err error) {
	if w.file == nil {
		if w.file, err = os.OpenFile(w.segment(len(w.Seals)), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644); err != nil {
			return err
		}
		w.open.Sum = w.origin(len(w.Seals))
	}
	w.line = append(append(append(w.line[:0], w.open.add(data)...), data...), frameFoot...)
	n, err := w.file.Write(w.line)
	w.open.Bytes += int64(n)
	return err
}

// Close seals what was written, and lets go of the run.
func (w *Writer) Close() error {
	defer w.unlock()
	if w.file == nil {
		if w.setups == nil || reflect.DeepEqual(w.setups, w.Setups) {
			return nil
		}
		return writeAll(w.path(manifestFile), "", w.manifest) // a budget has grown
	}
	if err := errors.Join(w.file.Sync(), w.file.Close()); err != nil || w.err != nil {
		return err
	}
	w.Seals = append(w.Seals, w.open)
	return writeAll(w.path(manifestFile), "", w.manifest)
}
