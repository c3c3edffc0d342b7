package preview

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/shelfrank/shelfrank/internal/platform/memory"
	"github.com/shelfrank/shelfrank/internal/serve/preview/watermark"
)

// withPicture reads a file and gives it to work, once the process has the memory for both. A
// picture that needs more than there is fails with [watermark.ErrOversized], before it is decoded.
func (s *Service) withPicture(ctx context.Context, file Upload, work func(*watermark.Original) error) error {
	if err := watermark.CheckFileSize(file.Size); err != nil {
		return err
	}
	var source *watermark.Original
	release, err := s.memory.ReserveInTwoSteps(ctx, file.Size, func() (_ int64, err error) {
		content := make([]byte, file.Size)
		if _, err := io.ReadFull(file.Content, content); err != nil {
			return 0, fmt.Errorf("%w: %w", errReading, err)
		}
		source, err = watermark.Inspect(content)
		if err != nil {
			return 0, err
		}
		return source.Memory(), nil
	})
	if overdrawn, ok := errors.AsType[memory.Overdrawn](err); ok {
		return fmt.Errorf("%w: %w: save it smaller or as a baseline JPEG, or raise the server's SHELFRANK_MEMORY_MB", watermark.ErrOversized, overdrawn)
	}
	if err != nil {
		return err
	}
	defer release()
	return work(source)
}
