package backup

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/jackc/pgx/v5"

	"github.com/shelfrank/shelfrank/internal/platform/blobstore"
	"github.com/shelfrank/shelfrank/internal/serve/preview"
)

// picture is a blob that the database refers to.
type picture struct {
	key string
	// replaced marks an old preview, which a sweep may delete at any time.
	replaced bool
}

// pictures lists the blobs of every shop's images. The files of uploaded imports are not among
// them: those hold customers' details, which are promised to be gone within a day.
func (s *session) pictures(ctx context.Context) ([]picture, error) {
	var found []picture
	var shopUID, original, key string
	var previewName *string
	rows, _ := s.Query(ctx, "SELECT s.uid::text, i.original, i.preview FROM "+s.table("product_images")+" i JOIN "+s.table("shops")+" s ON s.id = i.shop_id")
	_, err := pgx.ForEachRow(rows, []any{&shopUID, &original, &previewName}, func() error {
		for _, key := range preview.Keys(shopUID, original, previewName) {
			found = append(found, picture{key: key})
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	rows, _ = s.Query(ctx, "SELECT key FROM "+s.table("loose_blobs")+" WHERE image_id IS NOT NULL AND delete_at > now()")
	_, err = pgx.ForEachRow(rows, []any{&key}, func() error {
		found = append(found, picture{key: key, replaced: true})
		return nil
	})
	return found, err
}

func (s *session) table(name string) string { return pgx.Identifier{s.installed, name}.Sanitize() }

// writePictures writes the marker and the archive, and counts the files in the summary.
func writePictures(ctx context.Context, to io.Writer, folder *blobstore.Store, pictures []picture, summary *Summary) error {
	if _, err := io.WriteString(to, picturesMarker); err != nil {
		return err
	}
	// Pictures are compressed already. gzip is here for its checksum, and for its end, which a cut file lacks.
	checked, _ := gzip.NewWriterLevel(to, gzip.NoCompression)
	archive := tar.NewWriter(checked)
	for _, p := range pictures {
		err := writePicture(ctx, archive, folder, p.key)
		switch {
		case err == nil:
			summary.Pictures++
		case !blobstore.Missing(err):
			return fmt.Errorf("copy the picture %s: %w", p.key, err)
		case !p.replaced:
			summary.PicturesMissing++
		}
	}
	return errors.Join(archive.Close(), checked.Close())
}

func writePicture(ctx context.Context, archive *tar.Writer, folder *blobstore.Store, key string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	blob, err := folder.Open(ctx, key)
	if err != nil {
		return err
	}
	defer blob.Close()
	if err := archive.WriteHeader(&tar.Header{Name: key, Mode: 0o600, Size: blob.Size()}); err != nil {
		return err
	}
	_, err = io.Copy(archive, blob)
	return err
}

// restorePictures stores what follows the marker in a folder or a bucket, and counts the files. If it
// fails it deletes those that it added, since a wrong checksum does not say which of them is damaged.
func restorePictures(ctx context.Context, from io.Reader, location string) (stored int, err error) {
	store, err := blobstore.Open(ctx, location)
	if err != nil {
		return 0, fmt.Errorf("SHELFRANK_BLOB_URL: %w", err)
	}
	var added []string
	defer func() {
		if err != nil {
			err = errors.Join(err, deleteAll(context.WithoutCancel(ctx), store, added))
		}
	}()
	checked, err := gzip.NewReader(from)
	if err != nil {
		return 0, damagedPictures(err)
	}
	archive := tar.NewReader(checked)
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return 0, damagedPictures(err)
		}
		contentType, isPicture := preview.ContentType(header.Name)
		if !isPicture {
			return 0, damagedPictures(fmt.Errorf("%.200q is no picture's name", header.Name))
		}
		// A picture never changes under its name, so one that is there is right. A damaged backup must not replace it.
		if existing, err := store.Open(ctx, header.Name); err == nil {
			_ = existing.Close()
			stored++
			continue
		}
		err = store.Put(ctx, header.Name, contentType, archive)
		if errors.Is(err, io.ErrUnexpectedEOF) {
			return 0, damagedPictures(err)
		}
		if err != nil {
			return 0, fmt.Errorf("store the picture %s: %w", header.Name, err)
		}
		added = append(added, header.Name)
		stored++
	}
	// The checksum comes after the archive's end.
	if _, err := io.Copy(io.Discard, checked); err != nil {
		return 0, damagedPictures(err)
	}
	return stored, nil
}

func deleteAll(ctx context.Context, store *blobstore.Store, keys []string) error {
	for _, key := range keys {
		if err := store.Delete(ctx, key); err != nil {
			return err
		}
	}
	return nil
}

func damagedPictures(cause error) error {
	return fmt.Errorf("the backup's pictures are damaged or cut short, so nothing is restored: %w", cause)
}
