<?php
/**
 * The page in the block's frame.
 *
 * @var array{content: string} $args
 */

declare( strict_types=1 );

defined( 'ABSPATH' ) || exit;

wp_enqueue_style( 'shelfrank-preview', Shelfrank\Plugin::url( 'block/preview.css' ), [], Shelfrank\VERSION );
?>
<!DOCTYPE html>
<html <?php language_attributes(); ?>>
<head>
	<meta charset="<?php bloginfo( 'charset' ); ?>">
	<?php wp_head(); ?>
</head>
<body <?php body_class(); ?>>
	<main id="shelfrank-preview" class="site-main">
		<?php echo $args['content']; // phpcs:ignore WordPress.Security.EscapeOutput -- Editor and Shelves escape their text, and WooCommerce the cards. ?>
	</main>
	<?php wp_footer(); ?>
</body>
</html>
