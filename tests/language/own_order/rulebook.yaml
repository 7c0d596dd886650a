name: own_order
hook_order: owner
