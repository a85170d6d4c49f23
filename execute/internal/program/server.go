package program

// Server is a program that stands behind a service. Build installs it as it does an agent.
type Server struct {
	Name, Version string
	// needs are further packages of conda-forge.
	needs string
}

// The servers of --backend real.
var (
	Mailpit = Server{"mailpit", "1.30.1", ""}
	Gitea   = Server{"gitea", "1.25.5", " git"}
	Servers = []Server{Mailpit, Gitea}
)

// Image is the tag of its image.
func (s Server) Image() string { return "vera-" + s.Name + ":" + s.Version }

// Bin is the folder of its programs there.
func (Server) Bin() string { return runtimeDir + "/bin" }

func (s Server) installable() *builtin {
	return &builtin{name: s.Name, version: s.Version, recipe: func(platform) recipe { return recipe{Conda: s.Name + "=" + s.Version + s.needs} }}
}
