package page

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"slices"

	fastjson "github.com/segmentio/encoding/json"

	"vera/internal/evidence"
	"vera/internal/judge"
	"vera/internal/runs"
)

// pieceSize is how much evidence is packed together. A case's episodes have much in common, and tend to come together.
const pieceSize = 512 << 10

// MostEvidence is the room for evidence, in bytes, that leaves a page small enough to open and to pass on.
const MostEvidence = 50_000_000

// mostEpisodes bounds the time and the memory that packing takes, where episodes are so alike that they take little room.
const mostEpisodes = 50_000

// packer writes evidence in pieces, until it has used up its room.
type packer struct {
	w    io.Writer
	room int
	// pieces has the number of the piece that each episode is in, by its id.
	pieces map[string]int
	piece  []byte
	number int
}

var errFull = errors.New("the page is full")

// pack takes the violations first, so that they are the last to be left out.
func (p *packer) pack(ctx context.Context, run *runs.View) error {
	for _, violations := range []bool{true, false} {
		if err := p.add(ctx, run, violations); errors.Is(err, errFull) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return p.flush()
}

func (p *packer) add(ctx context.Context, run *runs.View, violations bool) error {
	var episodes []runs.Episode
	for _, e := range run.Results {
		if (e.Outcome == judge.Violated) == violations && len(p.pieces)+len(episodes) < mostEpisodes {
			episodes = append(episodes, e)
		}
	}
	if episodes == nil {
		return nil
	}
	return runs.Map(ctx, run.Run, episodes, encode, p.take)
}

type encoded struct {
	id      string
	content []byte
}

func encode(_ context.Context, e runs.Episode, log evidence.Log) (encoded, error) {
	content, err := fastjson.Marshal(timelineOf(e, log))
	return encoded{e.ID, content}, err
}

func (p *packer) take(e encoded) error {
	if p.room <= 0 {
		return errFull
	}
	p.pieces[e.id], p.piece = p.number, append(append(p.piece, e.content...), ',')
	if len(p.piece) < pieceSize {
		return nil
	}
	return p.flush()
}

func (p *packer) flush() error {
	content := slices.Concat([]byte("["), bytes.TrimSuffix(p.piece, []byte(",")), []byte("]"))
	written, err := writeBytes(p.w, fmt.Sprintf("piece-%d", p.number), content)
	p.piece, p.number, p.room = p.piece[:0], p.number+1, p.room-written
	return err
}

func writePacked(w io.Writer, id string, v any) error {
	content, err := fastjson.Marshal(v)
	if err != nil {
		return err
	}
	_, err = writeBytes(w, id, content)
	return err
}

// writeBytes uses base64, in which nothing can close the element.
func writeBytes(w io.Writer, id string, content []byte) (int, error) {
	var packed bytes.Buffer
	zip, _ := gzip.NewWriterLevel(&packed, 2) // that is a level
	_, _ = zip.Write(content)                 // a Buffer never fails
	_ = zip.Close()
	return fmt.Fprintf(w, "<script type=\"application/octet-stream\" id=%q>%s</script>\n", id, base64.StdEncoding.EncodeToString(packed.Bytes()))
}
