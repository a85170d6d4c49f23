package runs

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"
)

// The folder of an order is spool/ID in its run. Stopping it renames its file, which works on a full disk too.
const (
	spoolDir    = "spool"
	orderFile   = "order.json"
	stoppedFile = "stopped.json"
	doneDir     = "done"
)

// Terms say where an order was sent, and how it is to be worked.
type Terms struct {
	// Queue names the server, the namespace and the task queue.
	Queue string `json:"queue"`
	// Jobs bounds the batches under way. Timeout is how long a worker may be silent.
	Jobs    int           `json:"jobs"`
	Timeout time.Duration `json:"timeout"`
	// Resume says that the order includes what had ended in an error.
	Resume bool `json:"resume"`
}

// Order is the episodes that workers are to play in one leg of a run. Submitter and workers meet in its folder, so that
// whatever hands out the work needs to know only the numbers of its batches.
type Order struct {
	ID string `json:"-"`
	Terms
	BatchSize int `json:"batch_size"`
	// Places count through the plan's cases, agents, settings and repeats, with the last changing fastest.
	Places []int `json:"places"`

	run *Run
}

// Order stores one, and before it the manifest, whose budgets this leg may have raised.
func (w *Writer) Order(terms Terms, keys []Key, batchSize int) (*Order, error) {
	o := &Order{ID: rand.Text()[:12], Terms: terms, BatchSize: batchSize, Places: make([]int, len(keys)), run: w.Run}
	cases, agents, settings := map[string]int{}, indexOf(w.Agents), indexOf(w.Settings)
	for i, c := range w.Cases {
		cases[c.Hash] = i
	}
	for i, k := range keys {
		o.Places[i] = ((cases[k.CaseHash]*len(w.Agents)+agents[k.Agent])*len(w.Settings)+settings[k.Setting])*w.Repeat + k.Repeat - 1
	}
	if err := errors.Join(writeAll(w.path(manifestFile), "", w.manifest), os.MkdirAll(o.path(doneDir), 0o755)); err != nil {
		return nil, err
	}
	return o, writeAll(o.path(orderFile), o.origin(""), o)
}

func indexOf[T comparable](items []T) map[T]int {
	index := map[T]int{}
	for i, item := range items {
		index[item] = i
	}
	return index
}

// ErrStopped says that an order is to be worked no further.
var ErrStopped = errors.New("the order is stopped")

// FindOrder returns the order of that id. It fails with ErrStopped, or with fs.ErrNotExist if this folder does not have it.
func (r *Run) FindOrder(id string) (*Order, error) {
	if err := CheckName(id); err != nil {
		return nil, err
	}
	o := &Order{ID: id, run: r}
	found, err := readAll[Order](o.path(orderFile), o.origin(""))
	switch {
	case err == nil:
		found[0].ID, found[0].run = id, r
		return &found[0], nil
	case errors.Is(err, fs.ErrNotExist) && remains(o.path(stoppedFile)):
		return nil, ErrStopped
	}
	return nil, err
}

// orders lists the run's, with nothing but their ids.
func (r *Run) orders() (orders []*Order, err error) {
	entries, err := os.ReadDir(r.path(spoolDir))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, e := range entries {
		if e.IsDir() {
			orders = append(orders, &Order{ID: e.Name(), run: r})
		}
	}
	return orders, err
}

// Standing returns the order that workers may still be at, or nil.
func (r *Run) Standing() (*Order, error) {
	orders, err := r.orders()
	for _, o := range orders {
		if o.Stands() {
			found, err := r.FindOrder(o.ID)
			if errors.Is(err, ErrStopped) {
				return nil, nil
			}
			return found, err
		}
	}
	return nil, err
}

// Outstanding reports whether a leg on workers was never brought to its end, so that the run may lack some of their work.
func (r *Run) Outstanding() bool {
	orders, _ := r.orders() // a folder that cannot be listed fails the intake
	for _, o := range orders {
		if o.outstanding() {
			return true
		}
	}
	return false
}

// Spooled is Outstanding, or else true while a silent worker's spool is left: that may yet gain a violation.
func (r *Run) Spooled() bool {
	orders, _ := r.orders()
	return r.Outstanding() || slices.ContainsFunc(orders, func(o *Order) bool {
		shifts, _ := o.shifts()
		return len(shifts) > 0
	})
}

func (o *Order) outstanding() bool { return o.Stands() || remains(o.path(stoppedFile)) }

// Stands reports whether the order is still to be worked.
func (o *Order) Stands() bool { return remains(o.path(orderFile)) }

// Stop withdraws the order from every worker. Anyone may call it, and more than once.
func (o *Order) Stop() error {
	if err := os.Rename(o.path(orderFile), o.path(stoppedFile)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Batches is their number. They count from 0.
func (o *Order) Batches() int { return (len(o.Places) + o.BatchSize - 1) / o.BatchSize }

func (o *Order) places(batch int) []int {
	return o.Places[batch*o.BatchSize : min(len(o.Places), (batch+1)*o.BatchSize)]
}

func (o *Order) keys(batch int) (keys []Key) {
	p := o.run.Plan
	for _, place := range o.places(batch) {
		repeat, place := place%p.Repeat, place/p.Repeat
		setting, place := place%len(p.Settings), place/len(p.Settings)
		agent, c := place%len(p.Agents), p.Cases[place/len(p.Agents)]
		keys = append(keys, Key{c.ID, c.Hash, p.Agents[agent], p.Settings[setting], repeat + 1})
	}
	return keys
}

// doneMark is there once a batch needs no more work. Its spools may then be removed.
func (o *Order) doneMark(batch int) string {
	return o.path(filepath.Join(doneDir, strconv.Itoa(batch)))
}

func (o *Order) done(batch int) bool {
	_, err := os.Stat(o.doneMark(batch))
	return err == nil
}

func (o *Order) path(name string) string { return o.run.path(filepath.Join(spoolDir, o.ID, name)) }

// origin is what the checksums of one of the order's files start from.
func (o *Order) origin(file string) string { return fmt.Sprintf("%s/%s/%s", o.run.ID, o.ID, file) }

// remains takes a file that cannot be looked at to be there, so that a passing fault of a shared disk is not read as a removal.
func remains(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}
