package store

const memoPrefix = "memo/"

// Memo is a folder of the store for what an author has worked out or paid for. It is safe for concurrent use.
type Memo struct {
	store  *Store
	prefix string
}

// Memo returns the memo of that name.
func (s *Store) Memo(name string) Memo { return Memo{s, memoPrefix + name + "/"} }

// Recall reads the value under a key.
func (m Memo) Recall(key string, into any) (found bool, err error) {
	return m.store.read(m.prefix+key, into)
}

// Remember has the value on the disk when it returns.
func (m Memo) Remember(key string, value any) error {
	return m.store.put(record{m.prefix + key, value})
}

// RememberAll writes many values at the cost of one. A nil value is forgotten.
func (m Memo) RememberAll(values map[string]any) error {
	records := make([]record, 0, len(values))
	for key, value := range values {
		records = append(records, record{m.prefix + key, value})
	}
	return m.store.put(records...)
}

// RecallAll returns a memo's values, in the order of their keys.
func RecallAll[T any](m Memo) ([]T, error) { return all[T](m.store, m.prefix) }
