# An agent of your own. See docs/programs.md. Compile it for the engine first:
#
#   CGO_ENABLED=0 GOOS=linux go build -o agent main.go
command: [~/agent]
files: [agent]
api: chat
memory: 256MiB
