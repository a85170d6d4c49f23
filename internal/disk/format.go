package disk

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"

	"vera/internal/problem"
)

// JSON encodes v on one line with no line end, leaving <, > and & readable.
func JSON(v any) ([]byte, error) {
	b, err := encode(v, "")
	return bytes.TrimSuffix(b, []byte("\n")), err
}

// PrettyJSON encodes v for a file that people read and diff.
func PrettyJSON(v any) ([]byte, error) { return encode(v, "  ") }

func encode(v any, indent string) ([]byte, error) {
	var b bytes.Buffer
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", indent)
	err := enc.Encode(v)
	return b.Bytes(), err
}

// Hash is the SHA-256 of content, in hex.
func Hash(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

// ErrNewer is in the error for a format that only a later version of Vera reads.
var ErrNewer = errors.New("this version of Vera reads")

// CheckFormat refuses a file whose format version this program cannot read.
func CheckFormat(name string, got, newest int) error {
	switch {
	case got > newest:
		return problem.Failed("%s has format %d, and %w up to %d", name, got, ErrNewer, newest).
			Cure("upgrade Vera")
	case got < 1:
		return problem.Failed("%s has no format version", name).Cure("restore the file; Vera did not write it so")
	}
	return nil
}
