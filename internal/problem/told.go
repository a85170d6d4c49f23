package problem

// Told is an error in a form that can pass to another process.
type Told struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
	Cure    string `json:"cure,omitempty"`
}

// Tell returns nil for no error.
func Tell(err error) *Told {
	if err == nil {
		return nil
	}
	code, cure := Explain(err)
	return &Told{code, err.Error(), cure}
}

// Err is the error again, with its exit code and its cure.
func (t *Told) Err() error {
	if t == nil {
		return nil
	}
	return newError(t.Code, "%s", t.Message).Cure("%s", t.Cure)
}
