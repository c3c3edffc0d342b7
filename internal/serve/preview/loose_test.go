package preview_test

import (
	"image/color"
	"net/http"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestDeleteRemovesEveryBlob(t *testing.T) {
	f := setUp(t, app.API)
	gone, kept := f.completed(), f.completed()
	f.remake(0.5)
	Must(t, f.work(gone.ID))
	Equal(t, f.stored(), "2+6")

	Equal(t, f.neighbour("fr").Backend.Query(deleteImage, Vars{"id": gone.ID}).Text("r.userErrors.*.code"), "[NOT_FOUND]")
	Equal(t, f.Storefront.Do(deleteImage, Vars{"id": gone.ID}).Code(), "FORBIDDEN")
	Equal(t, f.Backend.Query(deleteImage, Vars{"id": gone.ID}).Text("r.deletedId"), gone.ID)
	Equal(t, f.Backend.Query(deleteImage, Vars{"id": gone.ID}).Text("r.userErrors.*.code"), "[NOT_FOUND]")

	// What storage fails to delete stays listed.
	end := f.outage("previews")
	Equal(t, f.env.Images.Collect(t.Context(), f.Shop.Shop) != nil, true)
	end()
	Equal(t, f.stored(), "1+6")
	f.collectAfter("0")
	Equal(t, f.stored(), "1+2")
	Equal(t, f.get(gone.PreviewURL).status, http.StatusNotFound)
	f.picture(kept.PreviewURL)
	Equal(t, f.Select("SELECT count(*) FROM loose_blobs"), "0")
}

func TestDeleteInMidWork(t *testing.T) {
	f := setUp(t, app.API)
	id := f.add()
	Must(t, f.whilePublishing(id, func(postgres.Tx, int) { f.Backend.Query(deleteImage, Vars{"id": id}) }))
	f.collectAfter("1 hour")
	Equal(t, f.stored(), "0+0")
}

func TestTheSweepTakesWhatARollbackLeft(t *testing.T) {
	f := setUp(t, app.API, "SHELFRANK_IMAGE_SWEEP_INTERVAL=1s")
	f.Exec("ALTER TABLE river_job ADD CHECK (kind <> 'image_render')")
	Equal(t, f.send(f.Backend, addImage, Vars{"productId": "mug"}, flatPNG(t, 1, 1, color.White)).Code(), "INTERNAL")
	Equal(t, f.images(f.Backend), nil)

	// Until it is an hour old, it could belong to an upload that is about to commit.
	f.collectAfter("59 minutes")
	Equal(t, f.stored(), "1+0")
	f.Exec("UPDATE loose_blobs SET delete_at = now()")
	f.env.Another(app.Worker)
	Eventually(t, "the original is swept", func() bool { return f.stored() == "0+0" })
}

func TestWorkersRemoveTheBlobsOfDeletedImagesAndShops(t *testing.T) {
	f := setUp(t, app.Everything)
	other := f.neighbour("fr")
	first := f.await(f.add(), "COMPLETED")
	f.await(f.add(), "COMPLETED")
	other.await(other.add(), "COMPLETED")

	f.Backend.Query(deleteImage, Vars{"id": first.ID})
	Eventually(t, "the image's blobs are gone", func() bool { return f.stored() == "1+2" })
	Must(t, f.env.DeleteShop(t.Context(), f.Shop.Shop))
	Eventually(t, "the shop's blobs are gone", func() bool { return f.stored() == "0+0" })
	Equal(t, other.stored(), "1+2")
}
