package blobstore

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/aws/aws-sdk-go-v2/aws"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/feature/s3/transfermanager"
	"github.com/aws/aws-sdk-go-v2/feature/s3/transfermanager/types"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/smithy-go"
)

// bucket keeps each blob in an S3 object, whose key is the prefix and the blob's key with nothing between.
type bucket struct {
	client       *s3.Client
	name, prefix string
	encryption   types.ServerSideEncryption
	kmsKeyID     *string
}

func (b *bucket) Put(ctx context.Context, key, contentType string, content io.Reader) error {
	uploader := transfermanager.New(b.client, func(o *transfermanager.Options) {
		// The uploader has a default of its own, which would override the client's.
		o.RequestChecksumCalculation = b.client.Options().RequestChecksumCalculation
	})
	_, err := uploader.UploadObject(ctx, &transfermanager.UploadObjectInput{
		Bucket: &b.name, Key: new(b.prefix + key), ContentType: &contentType, Body: content,
		ServerSideEncryption: b.encryption, SSEKMSKeyID: b.kmsKeyID,
	})
	return err
}

func (b *bucket) Open(ctx context.Context, key string) (Blob, error) {
	get := func(byteRange *string) (*s3.GetObjectOutput, error) {
		return b.client.GetObject(ctx, &s3.GetObjectInput{Bucket: &b.name, Key: new(b.prefix + key), Range: byteRange})
	}
	whole, err := get(nil)
	if notFound(err) {
		return nil, fmt.Errorf("%w: %w", errMissing, err)
	} else if err != nil {
		return nil, err
	}
	return &object{get: get, body: whole.Body, size: aws.ToInt64(whole.ContentLength)}, nil
}

func (b *bucket) Delete(ctx context.Context, key string) error { return b.delete(ctx, b.prefix+key) }

// delete lets a missing object pass, which S3 does itself and Google Cloud Storage does not.
func (b *bucket) delete(ctx context.Context, objectKey string) error {
	if _, err := b.client.DeleteObject(ctx, &s3.DeleteObjectInput{Bucket: &b.name, Key: &objectKey}); !notFound(err) {
		return err
	}
	return nil
}

// DeleteAll deletes one object at a time. A request for many must have a checksum, which not every store takes.
func (b *bucket) DeleteAll(ctx context.Context, prefix string) error {
	pages := s3.NewListObjectsV2Paginator(b.client, &s3.ListObjectsV2Input{Bucket: &b.name, Prefix: new(b.prefix + prefix)})
	for pages.HasMorePages() {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return err
		}
		for _, listed := range page.Contents {
			if err := b.delete(ctx, aws.ToString(listed.Key)); err != nil {
				return err
			}
		}
	}
	return nil
}

// notFound reports whether an object is missing. A missing bucket has the same status, but is a wrong setting: its
// objects may all be safe in the bucket that was meant.
func notFound(err error) bool {
	if refusal, ok := errors.AsType[smithy.APIError](err); ok && refusal.ErrorCode() == "NoSuchBucket" {
		return false
	}
	answer, ok := errors.AsType[*awshttp.ResponseError](err)
	return ok && answer.HTTPStatusCode() == http.StatusNotFound
}

// object streams an S3 object. Seeking is free, and a read from elsewhere than the stream has reached asks for a range.
type object struct {
	get                     func(byteRange *string) (*s3.GetObjectOutput, error)
	body                    io.ReadCloser
	size, reached, position int64
}

func (o *object) Size() int64  { return o.size }
func (o *object) Close() error { return o.body.Close() }

func (o *object) Seek(offset int64, whence int) (int64, error) {
	switch whence {
	case io.SeekCurrent:
		offset += o.position
	case io.SeekEnd:
		offset += o.size
	}
	if offset < 0 {
		return 0, errors.New("seek before the start of a blob")
	}
	o.position = offset
	return offset, nil
}

func (o *object) Read(p []byte) (int, error) {
	if o.position >= o.size {
		return 0, io.EOF
	}
	if o.position != o.reached {
		rest, err := o.get(new(fmt.Sprintf("bytes=%d-", o.position)))
		if err != nil {
			return 0, err
		}
		_ = o.body.Close()
		o.body = rest.Body
	}
	n, err := o.body.Read(p)
	o.position += int64(n)
	o.reached = o.position
	return n, err
}
