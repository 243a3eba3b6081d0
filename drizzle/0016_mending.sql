CREATE TABLE `sku_names` (
	`shop_id` int unsigned NOT NULL,
	`name_key` varbinary(1536) NOT NULL,
	`sku_key` varbinary(1536),
	CONSTRAINT `sku_names_shop_id_name_key_pk` PRIMARY KEY(`shop_id`,`name_key`)
);
--> statement-breakpoint
ALTER TABLE `ledger` MODIFY COLUMN `kind` enum('create','set','adjust','archive','restore','reserve','pay','cancel','expire','ship','return','reconcile','move','expect','receive','withdraw','send','arrive','send_back','lose','unship','unreturn','undo','correct','correct_arrival','rename') NOT NULL;--> statement-breakpoint
ALTER TABLE `headlines` MODIFY COLUMN `type` enum('order.amended','delivery.sent','delivery.received','delivery.closed','delivery.amended','delivery.corrected','sale.changed','stock.undone') NOT NULL;--> statement-breakpoint
ALTER TABLE `trial_ledger` MODIFY COLUMN `kind` enum('create','set','adjust','archive','restore','reserve','pay','cancel','expire','ship','return','reconcile','move','expect','receive','withdraw','send','arrive','send_back','lose','unship','unreturn','undo','correct','correct_arrival','rename') NOT NULL;--> statement-breakpoint
ALTER TABLE `skus` ADD `aliases` mediumtext;--> statement-breakpoint
ALTER TABLE `skus` ADD `supplier_code` varchar(128);--> statement-breakpoint
ALTER TABLE `skus` ADD `pack_size` int;--> statement-breakpoint
ALTER TABLE `ledger` ADD `mends` bigint unsigned;--> statement-breakpoint
ALTER TABLE `trial_ledger` ADD `mends` bigint unsigned;--> statement-breakpoint
ALTER TABLE `suppliers` ADD `successor` varbinary(1020);