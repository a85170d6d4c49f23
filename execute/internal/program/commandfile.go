package program

import "errors"

// Load reads the file of a command:FILE agent. The hash covers that file and the files that it names.
func Load(string) (p Program, hash string, err error) {
	return nil, "", errors.New("command files cannot be read yet")
}
