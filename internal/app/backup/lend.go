package backup

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"time"

	"github.com/jackc/pgx/v5/pgproto3"
	"golang.org/x/sync/errgroup"
)

// lend runs one of PostgreSQL's programs inside the session's transaction, by relaying a private
// socket to the connection. On a connection of its own, pg_dump could be given the setting that shows
// it every shop's rows only as a start-up option, which poolers drop or refuse. This way it has the
// setting and the snapshot in which the rows were counted, and a restore commits with our own statements.
func (s *session) lend(ctx context.Context, stdin io.Reader, stdout io.Writer, name string, args ...string) error {
	if err := s.PgConn().SyncConn(ctx); err != nil {
		return err
	}
	// Only its owner can enter this folder.
	dir, err := os.MkdirTemp("", "shelfrank-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	listener, err := new(net.ListenConfig).Listen(ctx, "unix", filepath.Join(dir, ".s.PGSQL.5432"))
	if err != nil {
		return err
	}
	var group errgroup.Group
	group.Go(func() error { return s.relay(listener) })
	err = s.run(ctx, stdin, stdout, name, append(args, "--host="+dir, "--port=5432", "--dbname=lent", "--username=lent", "--no-password")...)
	_ = listener.Close()
	if err != nil {
		// The program may have left in the middle of a message, or of a long write.
		_ = s.PgConn().Conn().Close()
		_ = group.Wait()
		return err
	}
	return group.Wait()
}

// relay serves one client until it says goodbye, which the server is not told.
func (s *session) relay(listener net.Listener) error {
	client, err := listener.Accept()
	if err != nil {
		return err
	}
	defer client.Close()
	// A second connection could only be a request to cancel, and must not wait for an answer.
	_ = listener.Close()
	if err := s.greet(client); err != nil {
		return err
	}
	server, answered := s.PgConn().Conn(), make(chan struct{})
	go func() {
		defer close(answered)
		_, _ = io.Copy(client, server)
		// If the server has gone, the client must learn of it.
		_ = client.Close()
	}()
	err = forward(server, client)
	_ = server.SetReadDeadline(time.Now())
	<-answered
	return errors.Join(err, server.SetReadDeadline(time.Time{}))
}

// greet answers a client's start-up as the server answered ours.
func (s *session) greet(client net.Conn) error {
	backend := pgproto3.NewBackend(client, client)
	if _, err := backend.ReceiveStartupMessage(); err != nil {
		return err
	}
	backend.Send(&pgproto3.AuthenticationOk{})
	for _, name := range []string{"server_version", "server_encoding", "client_encoding", "standard_conforming_strings", "integer_datetimes", "is_superuser"} {
		backend.Send(&pgproto3.ParameterStatus{Name: name, Value: s.PgConn().ParameterStatus(name)})
	}
	backend.Send(&pgproto3.BackendKeyData{ProcessID: s.PgConn().PID(), SecretKey: make([]byte, 4)})
	backend.Send(&pgproto3.ReadyForQuery{TxStatus: s.PgConn().TxStatus()})
	return backend.Flush()
}

// forward copies a client's messages, each a type and a length that counts itself, up to its Terminate.
func forward(server io.Writer, client io.Reader) error {
	const terminate = 'X'
	in, out := bufio.NewReaderSize(client, 64<<10), bufio.NewWriterSize(struct{ io.Writer }{server}, 64<<10)
	for {
		header, err := in.Peek(5)
		if err != nil || header[0] == terminate {
			return err
		}
		if _, err := io.CopyN(out, in, 1+int64(binary.BigEndian.Uint32(header[1:]))); err != nil {
			return err
		}
		if in.Buffered() == 0 {
			if err := out.Flush(); err != nil {
				return err
			}
		}
	}
}
