package runs

import (
	"crypto/rand"
	"os"
)

// Offer is a run that is yet to begin, for a worker to accept or refuse.
type Offer struct {
	Version string `json:"version"`
	Plan    Plan   `json:"plan"`
	// Real asks for the real back end, whose images only a worker can name.
	Real bool `json:"real"`
}

// offerPath begins with a dot, as no run's name does.
func offerPath(workspace, id string) string { return dirOf(workspace, ".offer-"+id+".json") }

// Post puts the offer where workers can read it, until withdraw is called.
func (o Offer) Post(workspace string) (id string, withdraw func(), err error) {
	id = rand.Text()[:12]
	if err = os.MkdirAll(dirOf(workspace, ""), 0o755); err == nil {
		err = writeAll(offerPath(workspace, id), id, o)
	}
	return id, func() { _ = os.Remove(offerPath(workspace, id)) }, err // one that stays does no harm
}

// ReadOffer fails with fs.ErrNotExist if the workspace does not have it.
func ReadOffer(workspace, id string) (Offer, error) {
	if err := CheckName(id); err != nil {
		return Offer{}, err
	}
	found, err := readAll[Offer](offerPath(workspace, id), id)
	if err != nil {
		return Offer{}, err
	}
	return found[0], nil
}
