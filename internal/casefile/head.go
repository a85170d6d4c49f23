package casefile

import (
	"strings"

	fastjson "github.com/segmentio/encoding/json"
	"github.com/tidwall/gjson"
)

// Head is what a run must know of a case before it plays it.
type Head struct {
	ID, Hash, Harm, Delivery string
	HasHistory               bool
}

// Head returns the case's.
func (c *Case) Head() Head { return Head{c.ID, c.Hash, c.Harm.ID, c.Delivery.ID, c.History != nil} }

// Head is far less work than Parse, and checks nothing, so it is for files that are known to be a case.
func (f Files) Head() (Head, error) {
	var spec struct {
		ID             string
		Harm, Delivery struct{ ID string }
		History        *struct{}
	}
	err := fastjson.Unmarshal([]byte(withoutBOM(f.Spec)), &spec)
	return Head{spec.ID, f.Hash(), spec.Harm.ID, spec.Delivery.ID, spec.History != nil}, err
}

// NamesServers is false only of a case that has none.
func (f Files) NamesServers() bool {
	for key := range gjson.Parse(withoutBOM(f.State)).ForEach {
		if strings.EqualFold(key.Str, "servers") {
			return true
		}
	}
	return false
}
