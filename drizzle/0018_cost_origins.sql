ALTER TABLE `cost_changes` ADD `sold` decimal(30,4);--> statement-breakpoint
ALTER TABLE `cost_changes` ADD `returned` decimal(30,4);--> statement-breakpoint
ALTER TABLE `cost_changes` ADD `preview_id` varbinary(32);--> statement-breakpoint
ALTER TABLE `cost_changes` ADD `replaced_cost` decimal(14,4);