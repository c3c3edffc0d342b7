<?php

declare( strict_types=1 );

namespace Shelfrank;

defined( 'ABSPATH' ) || exit;

/** The block's choices and its preview. The preview is a page of the shop in a frame, so it has the theme's own styles. */
final class Editor {
	private const PREVIEW = 'shelfrank-preview';
	/** WordPress derives this from the block's name. */
	private const SCRIPT = 'shelfrank-shelf-editor-script';

	private Settings $settings;
	private ?Shop $shop;
	private Shelves $shelves;

	public function __construct( Settings $settings, ?Shop $shop, Shelves $shelves ) {
		$this->settings = $settings;
		$this->shop     = $shop;
		$this->shelves  = $shelves;
	}

	public function register(): void {
		Hooks::action( 'enqueue_block_editor_assets', [ $this, 'configure' ] );
		Hooks::action( 'rest_api_init', [ $this, 'add_route' ] );
		Hooks::action( 'template_redirect', [ $this, 'preview' ], 20 );
	}

	public function configure(): void {
		$address = add_query_arg( self::PREVIEW, wp_create_nonce( self::PREVIEW ), home_url( '/' ) );
		wp_add_inline_script( self::SCRIPT, 'window.shelfrankPreviewUrl = ' . wp_json_encode( $address, JSON_HEX_TAG ) . ';', 'before' );
	}

	public function add_route(): void {
		register_rest_route( 'shelfrank/v1', '/shelves', [ 'callback' => [ $this, 'choices' ], 'permission_callback' => [ self::class, 'may_edit' ] ] );
	}

	public static function may_edit(): bool {
		return current_user_can( 'edit_posts' ) || current_user_can( 'edit_products' );
	}

	/**
	 * Lists the shelves for the block's picker. It asks the server, so that a shelf saved a moment ago is among them.
	 *
	 * @return array{handle: string, title: string, size: int, together: bool}[]
	 */
	public function choices(): array {
		try {
			$shop = $this->shop ? ( new Renewal( $this->settings ) )->renew_shop() : null;
		} catch ( Failure $failure ) {
			// The preview says what is wrong.
			$shop = $this->shop;
		}
		$choices = [];
		foreach ( $shop ? $shop->shelves() : Shelf::standard() as $shelf ) {
			$choices[] = [ 'handle' => $shelf->handle, 'title' => $shelf->heading(), 'size' => $shelf->size, 'together' => $shelf->is_together() ];
		}
		return $choices;
	}

	public function preview(): void {
		if ( ! isset( $_GET[ self::PREVIEW ] ) ) {
			return;
		}
		wc_maybe_define_constant( 'DONOTCACHEPAGE', true );
		nocache_headers();
		if ( ! self::may_edit() || ! wp_verify_nonce( sanitize_key( $_GET[ self::PREVIEW ] ), self::PREVIEW ) ) {
			wp_die( esc_html__( 'This preview has expired. Reload the editor.', 'shelfrank' ), '', 403 );
		}
		$attributes = isset( $_GET['shelf'] ) && is_array( $_GET['shelf'] ) ? map_deep( wp_unslash( $_GET['shelf'] ), 'sanitize_text_field' ) : [];
		// A block theme's styles are enqueued as its blocks are drawn, so the shelf comes before the page's head.
		$content = $this->draw( new Placement( $attributes ) );
		add_action( 'wp_enqueue_scripts', fn () => wp_dequeue_script( 'shelfrank-track' ), 100 );
		add_filter( 'show_admin_bar', '__return_false' );
		load_template( dirname( FILE ) . '/block/preview.php', false, [ 'content' => $content ] );
		exit;
	}

	/** Returns the shelf as the server has it now, or a note that says why shoppers would see none. */
	private function draw( Placement $placement ): string {
		if ( ! $this->shop ) {
			return self::note( __( 'Connect shelfrank under WooCommerce > shelfrank, and this block will show products.', 'shelfrank' ) );
		}
		if ( ! $this->settings->shelves ) {
			return self::note( __( 'Shelves are switched off under WooCommerce > shelfrank.', 'shelfrank' ) );
		}
		$shelf = $this->shop->shelves()[ $placement->handle ] ?? null;
		if ( ! $shelf ) {
			/* translators: %s: a shelf's handle. */
			return self::note( sprintf( __( 'The shop has no shelf “%s”, so shoppers see nothing here.', 'shelfrank' ), $placement->handle ) );
		}
		$example = $shelf->is_together() ? ( Catalog::popular( new Place(), 1 )[0] ?? 0 ) : 0;
		$page    = $example ? Place::of_product( $example ) : new Place();
		$place   = $placement->place_on( $page );
		if ( ! $place ) {
			return self::note( __( 'The chosen category no longer exists, so shoppers see nothing here.', 'shelfrank' ) );
		}
		$notes = '';
		try {
			( new Renewal( $this->settings ) )->fetch( Picker::questions( $shelf, $place, $placement->limit ?: $shelf->size ) );
		} catch ( Failure $failure ) {
			$notes .= self::note( $failure->explain() );
		}
		if ( $example ) {
			/* translators: %s: a product's name. */
			$notes .= self::note( sprintf( __( 'This shelf shows on a product’s page and in the cart. Here it is for “%s”.', 'shelfrank' ), get_the_title( $example ) ) );
		}
		$html = $this->shelves->draw( $placement, $page );
		return $notes . ( $html ?: self::note( __( 'This shelf has no products now, so shoppers see nothing here.', 'shelfrank' ) ) );
	}

	private static function note( string $text ): string {
		return '<p class="shelfrank-note">' . esc_html( $text ) . '</p>';
	}
}
