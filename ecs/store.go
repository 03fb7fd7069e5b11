package ecs

// Store is whatever owns the column of one component type. A system that takes a
// Store for each component it needs works with any world. A *Column is itself a
// Store; a type of the program can be one too, to add rules of its own.
type Store[T any] interface {
	// Column returns the column that holds the values.
	Column() *Column[T]
	// Attach gives e a value, replacing the one it had.
	Attach(e Entity, value T)
	// Detach takes the value of e away, if it has one.
	Detach(e Entity)
}

// Column returns c.
func (c *Column[T]) Column() *Column[T] { return c }

// Attach is Put without its result.
func (c *Column[T]) Attach(e Entity, value T) { c.Put(e, value) }

// Detach is Remove without its result.
func (c *Column[T]) Detach(e Entity) { c.Remove(e) }

// AnyColumn is a *Column of any component type.
type AnyColumn interface {
	Has(e Entity) bool
	Remove(e Entity) bool
	Len() int
	Version() uint64
}

// ComponentKey names a component where its type is not at hand, as in an inspector or a file.
type ComponentKey struct{ Name string }

func (k ComponentKey) String() string { return k.Name }

// Member is a column of a Group, under its key.
type Member struct {
	Key    ComponentKey
	Column AnyColumn
}

// Named returns a column as a Member.
func Named(name string, column AnyColumn) Member { return Member{ComponentKey{name}, column} }

// Group lists a world's columns, for work that concerns them all.
type Group []Member

// Despawn despawns e and purges it from every column. It reports whether e was alive.
func (g Group) Despawn(entities *Entities, e Entity) bool {
	for _, member := range g {
		member.Column.Remove(e)
	}
	return entities.Despawn(e)
}

// KeysOf returns the keys of the components that e has, in the group's order.
func (g Group) KeysOf(e Entity) []ComponentKey {
	var keys []ComponentKey
	for _, member := range g {
		if member.Column.Has(e) {
			keys = append(keys, member.Key)
		}
	}
	return keys
}

// Find returns the group's column with that key, if it has one that holds T.
func (g Group) Find[T any](key ComponentKey) (*Column[T], bool) {
	for _, member := range g {
		if column, ok := member.Column.(*Column[T]); ok && member.Key == key {
			return column, true
		}
	}
	return nil, false
}
