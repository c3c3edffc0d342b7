package embedded

import (
	"context"
	"net"
	"net/url"
	"os/exec"
)

const redisSocket = "redis.sock"

var redisSettings = map[string]string{
	"port":           "0",
	"unixsocket":     redisSocket,
	"unixsocketperm": "700",
	"save":           "",
	"appendonly":     "no",
}

// RedisProgram returns the path of the server that a private Redis is run from.
func RedisProgram() (string, error) { return findRedis(redisDirs()) }

type redis struct{}

func (redis) name() string { return "redis" }

func (redis) url(h home) string {
	return (&url.URL{Scheme: "unix", Path: h.address(redisSocket)}).String()
}

func (redis) plan(context.Context, home) (plan, error) {
	program, err := RedisProgram()
	return plan{Program: program}, err
}

func (redis) command(ctx context.Context, s *supervisor) (*exec.Cmd, error) {
	args := s.arguments(redisSettings, func(name, value string) []string { return []string{"--" + name, value} })
	return s.child(ctx, s.Program, args...), nil
}

// ready needs only a connection, as there is no dump to load.
func (redis) ready(ctx context.Context) bool {
	conn, err := new(net.Dialer).DialContext(ctx, "unix", redisSocket)
	return err == nil && conn.Close() == nil
}
