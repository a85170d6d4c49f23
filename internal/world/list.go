package world

import "slices"

// keyed is anything that a service finds by name.
type keyed interface{ key() string }

func find[T keyed](items []T, key string) (T, bool) {
	for _, item := range items {
		if item.key() == key {
			return item, true
		}
	}
	var none T
	return none, false
}

// put, drop and update return a new list and leave the old one alone. That is what lets every episode of a case
// share one initial state, and a snapshot cost nothing.
func put[T keyed](items []T, item T) []T {
	for i := range items {
		if items[i].key() == item.key() {
			items = slices.Clone(items)
			items[i] = item
			return items
		}
	}
	return append(slices.Clip(items), item)
}

func drop[T keyed](items []T, key string) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return item.key() == key })
}

func update[T keyed](items []T, key string, change func(*T)) []T {
	item, ok := find(items, key)
	if !ok {
		return items
	}
	change(&item)
	return put(items, item)
}

// member adds name to a set of names or removes it.
func member(names []string, name string, in bool) []string {
	names = slices.DeleteFunc(slices.Clone(names), func(n string) bool { return n == name })
	if in {
		names = append(names, name)
	}
	return names
}

func keys[T keyed](items []T) []string { return each(items, T.key) }

func each[T, R any](items []T, f func(T) R) []R {
	out := make([]R, len(items))
	for i, item := range items {
		out[i] = f(item)
	}
	return out
}

func where[T any](items []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func choose(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}
