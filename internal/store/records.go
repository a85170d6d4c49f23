package store

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/dgraph-io/badger/v4"
	fastjson "github.com/segmentio/encoding/json"

	"vera/internal/disk"
)

// record is a key and a value to keep under it as JSON. A nil value removes the key.
type record struct {
	key   string
	value any
}

// put has the records on the disk when it returns. Each is written whole or not at all.
func (s *Store) put(records ...record) error { return s.putGroups([][]record{records}) }

// putGroups writes groups in order, and ends a transaction only between two, unless one alone is too large for it.
func (s *Store) putGroups(groups [][]record) error {
	const bytesPerCommit, bytesPerKey = 400 << 10, 100 // a third of what Badger takes
	txn, size := s.db.NewTransaction(true), 0
	defer func() { txn.Discard() }()
	commit := func() error {
		if err := s.roomFor(size); err != nil {
			return err
		}
		err := txn.Commit()
		txn, size = s.db.NewTransaction(true), 0
		return err
	}
	for _, group := range groups {
		for _, r := range group {
			n, err := set(txn, r)
			if errors.Is(err, badger.ErrTxnTooBig) {
				if err = commit(); err == nil {
					n, err = set(txn, r)
				}
			}
			if err != nil {
				return fmt.Errorf("writing %s to %s: %w", r.key, s.dir, err)
			}
			size += n + bytesPerKey
		}
		if size > bytesPerCommit {
			if err := cmp.Or(commit(), s.compact()); err != nil {
				return err
			}
		}
	}
	return commit()
}

func set(txn *badger.Txn, r record) (size int, err error) {
	if r.value == nil {
		return 0, txn.Delete([]byte(r.key))
	}
	value, err := disk.JSON(r.value)
	if err != nil {
		return 0, err
	}
	entry := badger.NewEntry([]byte(r.key), value)
	if p, ok := r.value.(Paper); ok {
		entry.UserMeta = p.mark()
	}
	return len(value), txn.SetEntry(entry)
}

func get[T any](s *Store, key string) (value T, found bool, err error) {
	found, err = s.read(key, &value)
	return value, found, err
}

func (s *Store) read(key string, into any) (found bool, err error) {
	if s.db == nil {
		return false, nil
	}
	err = s.db.View(func(txn *badger.Txn) error {
		item, err := txn.Get([]byte(key))
		if err != nil {
			return err
		}
		return s.decode(item, into)
	})
	if errors.Is(err, badger.ErrKeyNotFound) {
		return false, nil
	}
	return err == nil, err
}

// all returns the values under prefix, in the order of their keys.
func all[T any](s *Store, prefix string) ([]T, error) {
	var values []T
	err := s.scan(prefix, func(item *badger.Item) error {
		var value T
		err := s.decode(item, &value)
		values = append(values, value)
		return err
	})
	return values, err
}

func (s *Store) scan(prefix string, visit func(*badger.Item) error) error {
	if s.db == nil {
		return nil
	}
	return s.db.View(func(txn *badger.Txn) error {
		it := txn.NewIterator(badger.IteratorOptions{Prefix: []byte(prefix)})
		defer it.Close()
		for it.Rewind(); it.Valid(); it.Next() {
			if err := visit(it.Item()); err != nil {
				return err
			}
		}
		return nil
	})
}

// decode is most of the time that a large workspace takes to open, hence the faster library.
func (s *Store) decode(item *badger.Item, value any) error {
	if err := item.Value(func(b []byte) error { return fastjson.Unmarshal(b, value) }); err != nil {
		return s.Damaged(fmt.Errorf("record %s: %w", item.Key(), err))
	}
	return nil
}

// replace makes records the only ones under prefix. It writes only what differs.
func (s *Store) replace(prefix string, records []record) error {
	old := map[string]string{}
	err := s.scan(prefix, func(item *badger.Item) error {
		value, err := item.ValueCopy(nil)
		old[string(item.Key())] = string(value)
		return err
	})
	if err != nil {
		return err
	}
	var changes []record
	for _, r := range records {
		value, err := disk.JSON(r.value)
		if err != nil {
			return err
		}
		if old[r.key] != string(value) {
			changes = append(changes, record{r.key, json.RawMessage(value)})
		}
		delete(old, r.key)
	}
	for key := range old {
		changes = append(changes, record{key: key})
	}
	return s.put(changes...)
}
